//! The `[prose]` table of a language: which words play which role in a sentence about the board.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::lexicon::{Lexicon, MOST_FORMS, Numeral, NumeralKind, count_forms, forms};
use crate::diagnostic::{Code, Findings, Spanned};
use crate::reader::{List, table};

/// Declares each key of `[prose]` together with the role that it gives its words.
macro_rules! roles {
    ($($(#[doc = $doc:literal])* $key:ident: $role:ident,)*) => {
        table! {
            ProseFile {
                $($(#[doc = $doc])* $key: List<String>,)*
                /// Numbers in words beyond those of `[words]`, each as "30 thirty".
                cardinal_words: List<String>,
                /// Ordinal numbers in words, each as "3 third".
                ordinal_words: List<String>,
                /// Words for how often, each as "2 twice".
                times_words: List<String>,
            }
        }

        /// What a word may do in a sentence. One word can have several roles.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Role { $($(#[doc = $doc])* $role,)* }

        impl ProseFile {
            fn lists(&self) -> Vec<(Role, &crate::reader::Field<List<String>>)> {
                vec![$((Role::$role, &self.$key),)*]
            }
        }
    };
}

roles! {
    /// Words for one square. Digits after one that are off the board are an error.
    square: Square,
    /// Words for several squares.
    squares: Squares,
    /// Words that often mean a square, such as "tile". They only ever lead to a warning.
    maybe_square: MaybeSquare,
    /// The plurals of those.
    maybe_squares: MaybeSquares,
    /// Words that measure a move, such as "steps".
    steps: Steps,
    /// What may stand between a word for a square and its number.
    number: NumberWord,
    /// What joins the squares of a list or a range.
    joins: Joins,
    /// Things that are counted, so that a number before one is seldom a square.
    counted: Counted,
    /// Measures, so that a number before one is never a square.
    units: Unit,
    /// Words of counting and arithmetic. A bare number in their clause is no square.
    sums: Sums,
    /// What leads to a destination.
    toward: Toward,
    /// What leads away from a square, or begins a range.
    from: From,
    /// What says whose something is, as in "the square of the Well".
    of: Of,
    /// What says where a piece stands.
    on: On,
    /// What leads to a distance, as in "back by 3".
    by: By,
    /// What already says which square is meant, so that a number after "this square" counts something else.
    pointing: Pointing,
    /// What may stand between a name and its square, articles too.
    links: Links,
    /// Definite articles and possessives.
    articles: Article,
    /// Further words for one, such as "a".
    one: One,
    /// Verbs that say where something is.
    locates: Locates,
    /// Words such as "behind" and "before", which relate two places or two events.
    relations: Relation,
    /// Endings of ordinal numbers in digits.
    ordinals: OrdinalEnding,
    /// What joins the parts of a number in words.
    number_joins: NumberJoin,
    /// Verbs that move a piece, so that the number in "go to 30" is a square.
    moves: Moves,
    /// Words for moving backward, verbs too.
    back: Back,
    /// Words for moving forward, verbs too.
    forward: Forward,
    /// Verbs for coming to a square, so that the number in "land on 30" is a square.
    arrives: Arrives,
    /// Verbs for losing turns.
    waits: Waits,
    /// What completes such a verb at the end of its clause, such as "out".
    particles: Particle,
    /// Words that by themselves say that turns are lost.
    skips: Skips,
    /// Words for a turn, and for several.
    turns: Turns,
    /// Words for exactly one turn.
    turn: Turn,
    /// Words such as "times", which make a number say how often.
    times: Times,
    /// Words for throwing the dice.
    throws: Throws,
    /// Words for the dice themselves. `tune` keeps dice that a text speaks of.
    dice: Dice,
    /// Words for "again".
    again: Again,
    /// Words that by themselves give another throw.
    throws_again: ThrowsAgain,
    /// Names for the start.
    start: Start,
    /// Names for the last square.
    goal: Goal,
    /// Names for the square that a text stands on.
    here: Here,
    /// Words for the whole track.
    board: Board,
    /// Words for winning the game.
    wins: Wins,
    /// Words that begin a new clause.
    then: Then,
    /// Words that begin a condition.
    conditions: Condition,
    /// Words that make an effect optional or uncertain.
    choices: Choice,
    /// Words that deny.
    negations: Not,
    /// Words for the player as the object of a verb, as in "the wind blows you to square 30".
    player: Player,
    /// Words for the other players.
    others: Others,
    /// Pronouns, adverbs and helping verbs, which change nothing.
    fillers: Filler,
    /// Other common verbs. A number before one counts nothing, as in "whoever reaches 70 pays".
    verbs: Verb,
    /// Phrases whose words lose their roles, such as "square metres".
    ignored: Ignored,
}

/// The keys that every language file has had from the first release on.
const BASIC_ROLES: [Role; 14] = [
    Role::Square,
    Role::Squares,
    Role::NumberWord,
    Role::Joins,
    Role::Counted,
    Role::Toward,
    Role::From,
    Role::Pointing,
    Role::Links,
    Role::OrdinalEnding,
    Role::Moves,
    Role::Waits,
    Role::Turns,
    Role::One,
];

/// The lists of `[prose]`, as they were typed.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    lists: BTreeMap<Role, Vec<String>>,
    numerals: BTreeMap<NumeralKind, Vec<(u32, String)>>,
    /// Every form of `square`, in lower case. Typesetting needs these even where no prose is read.
    pub(super) words_for_square: Vec<String>,
    /// It is built on first use, and clones share it.
    lexicon: Arc<OnceLock<Lexicon>>,
}

impl Vocabulary {
    /// Replaces each list that the file gives.
    pub(super) fn add(&mut self, file: &ProseFile, findings: &mut Findings) {
        self.lexicon = Arc::default();
        for (role, given) in file.lists().into_iter().filter(|(_, given)| !given.is_absent()) {
            let entries = given.items().iter().filter(|entry| has_few_forms(entry, findings));
            self.lists.insert(role, entries.map(|entry| entry.value.clone()).collect());
        }
        let entries = self.lists.get(&Role::Square).into_iter().flatten();
        self.words_for_square = entries.flat_map(|entry| forms(&entry.to_lowercase())).collect();
        for (kind, given) in [
            (NumeralKind::Cardinal, &file.cardinal_words),
            (NumeralKind::Ordinal, &file.ordinal_words),
            (NumeralKind::Times, &file.times_words),
        ] {
            if !given.is_absent() {
                self.numerals.insert(kind, given.items().iter().filter_map(|entry| numeral(entry, findings)).collect());
            }
        }
    }

    /// Drops all but the basic lists, so that English grammar is not applied to another language.
    pub(super) fn keep_basic_lists(&mut self) {
        self.lexicon = Arc::default();
        self.lists.retain(|role, _| BASIC_ROLES.contains(role));
        self.numerals.clear();
    }

    /// Gives the table for looking words up. It also holds the words of `[words]`.
    pub(super) fn lexicon(&self, words: &super::Words) -> &Lexicon {
        self.lexicon.get_or_init(|| {
            let mut lexicon = Lexicon::default();
            for (&role, entries) in &self.lists {
                entries.iter().for_each(|entry| lexicon.add_role(entry, role));
            }
            lexicon.add_role(&words.and, Role::Then);
            lexicon.add_role(&words.or, Role::Then);
            lexicon.add_role(&words.or, Role::Choice);
            // The word for zero is left out: it is "no" as often as not.
            for (value, word) in (0..).zip(&words.numbers).skip(1).filter(|(_, word)| count_forms(word) == 1) {
                lexicon.add_numeral(word, Numeral { value, kind: NumeralKind::Cardinal });
            }
            for (&kind, entries) in &self.numerals {
                entries.iter().for_each(|(value, entry)| lexicon.add_numeral(entry, Numeral { value: *value, kind }));
            }
            lexicon
        })
    }
}

fn has_few_forms(entry: &Spanned<String>, findings: &mut Findings) -> bool {
    let is_few = count_forms(entry) <= MOST_FORMS;
    if !is_few {
        let message = format!("the brackets in this entry make more than {MOST_FORMS} forms");
        findings.add(Code::Limit, &entry.span, message, "split it into several entries");
    }
    is_few
}

/// Reads an entry such as "30 thirty".
fn numeral(entry: &Spanned<String>, findings: &mut Findings) -> Option<(u32, String)> {
    let parts = entry.trim().split_once(' ').and_then(|(value, word)| Some((value.parse().ok()?, word.to_owned())));
    if parts.is_none() {
        let help = "write the digits, a space and the word, such as \"30 thirty\"";
        findings.add(Code::InvalidValue, &entry.span, "this is not a number with its word", help);
    }
    parts.filter(|_| has_few_forms(entry, findings))
}
