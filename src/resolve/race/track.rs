//! The squares that a race has, and the check that a square which a key names is one of them.

use crate::diagnostic::{Code, Findings, Span, Spanned};
use crate::game::{Address, Addresses};
use crate::geometry::TrackForm;
use crate::play::{Branch, Rules, Square, SquareGraph};
use crate::spec::address::Target;
use crate::spec::race::TrackSpec;
use crate::spec::{PlaySpec, Spec};

/// The main track with its branches.
pub struct Track {
    pub addresses: Addresses,
    pub graph: SquareGraph,
    pub branches: Vec<Spanned<Branch>>,
    /// Whether a `[[branch]]` was left out for a fault. Its squares are then not reported as missing too.
    pub lacks_branch: bool,
    pub form: TrackForm,
    /// Only a loop has them.
    pub laps: Option<u8>,
    /// Where the number of squares is given.
    pub span: Span,
}

impl Track {
    /// Reads the main track. Returns `None` if it has no valid length.
    pub fn read(spec: &Spec, play: &PlaySpec, findings: &mut Findings) -> Option<Self> {
        let start = start(play, findings);
        let keys = spec.track.get()?;
        let form = keys.form();
        let laps = (form == TrackForm::Loop).then(|| laps(play, findings));
        let Spanned { value: last, span } = last_square(keys, findings)?;
        let (start, graph) =
            if laps.is_some() { (0, SquareGraph::ring(last)) } else { (start, SquareGraph::line(last)) };
        let addresses = Addresses::line(start, last);
        Some(Self { addresses, graph, branches: Vec::new(), lacks_branch: false, form, laps, span })
    }

    pub fn start(&self) -> Square {
        self.addresses.first
    }

    /// Gives the last square of the main track, which is the goal except on a loop.
    pub fn last(&self) -> Square {
        self.addresses.last
    }

    pub fn is_loop(&self) -> bool {
        self.laps.is_some()
    }

    /// Says whether a square is the "start" or the "goal", on which nothing can happen.
    pub fn role(&self, square: Square) -> Option<&'static str> {
        if square == self.start() {
            Some("start")
        } else {
            (square == self.last() && !self.is_loop()).then_some("goal")
        }
    }

    /// Finds a square. If there is none, adds a finding whose message begins with `subject`.
    pub fn square(&self, address: Address, subject: &str, span: &Span, findings: &mut Findings) -> Option<Square> {
        let found = self.addresses.square(address);
        if found.is_none() && !(address.is_on_branch() && self.lacks_branch) {
            let message = format!("{subject} square {address}, which this board does not have");
            findings.add(
                Code::UnknownSquare,
                span,
                message,
                format!("{}; {}", self.addresses.extent(), self.remedy(address)),
            );
        }
        found
    }

    fn remedy(&self, missing: Address) -> String {
        let Address { number, letter } = missing;
        let has_branch = self.addresses.square(Address { number, letter: 1 }).is_some();
        match number {
            _ if missing.is_on_branch() && has_branch => {
                format!("choose one of them, or lengthen that branch: squares = {letter}")
            }
            _ if missing.is_on_branch() => format!("a square {missing} needs a [[branch]] with: from = {number}"),
            ..=0 => "to send a piece back to the beginning, write: go = \"start\"".to_owned(),
            1..=Rules::MOST_SQUARES => {
                format!(
                    "choose one of them, or lengthen the track: squares = {}",
                    (number + 1).min(Rules::MOST_SQUARES)
                )
            }
            _ => "choose one of them".to_owned(),
        }
    }

    /// Returns the square that the value of `key` leads to, or reports that it does not exist.
    pub fn target(&self, target: &Spanned<Target>, key: &str, findings: &mut Findings) -> Option<Square> {
        match target.value {
            Target::Start => Some(self.start()),
            Target::Square(address) => self.square(address, &format!("`{key}` leads to"), &target.span, findings),
        }
    }

    /// Returns the square that a square's `move` ends on, or reports that it leaves the board.
    pub fn moved(&self, from: Square, distance: &Spanned<i64>, findings: &mut Findings) -> Option<Square> {
        let by = i16::try_from(distance.value).ok().filter(|&by| !self.is_loop() || by <= self.last() as i16);
        let to = by.and_then(|by| self.graph.moved(from, by)).filter(|&to| to >= self.start());
        if to.is_some() {
            return to;
        }
        let subject = format!("a move of {} from square {}", distance.value, self.addresses.id(from));
        if distance.value > 0 && self.is_loop() {
            let help = format!("write a number up to {}", self.last());
            findings.add(Code::InvalidValue, &distance.span, format!("{subject} goes all the way round"), help);
            return None;
        }
        // From a branch, count on along the main track from the end at which the move leaves it.
        let branch = self.branches.iter().find(|branch| branch.squares().contains(&from));
        let origin = match branch {
            None => i64::from(from),
            Some(branch) if distance.value > 0 => i64::from(branch.to) - i64::from(branch.squares().end - from),
            Some(branch) => i64::from(branch.from) + i64::from(from - branch.first + 1),
        };
        let end = Address::main(distance.saturating_add(origin));
        self.square(end, &format!("{subject} ends on"), &distance.span, findings)
    }
}

/// Returns the square on which pieces start, which is 0 or 1.
fn start(play: &PlaySpec, findings: &mut Findings) -> Square {
    match play.start.get() {
        None => 0,
        Some(start) if matches!(start.value, 0 | 1) => start.value as Square,
        Some(start) => {
            let code =
                if (0..=Rules::MOST_SQUARES).contains(&start.value) { Code::InvalidValue } else { Code::UnknownSquare };
            findings.add(
                code,
                &start.span,
                format!("a race cannot start on square {}", start.value),
                "write 0 for a start field before square 1, or 1 to start on square 1",
            );
            0
        }
    }
}

fn laps(play: &PlaySpec, findings: &mut Findings) -> u8 {
    play.laps.up_to(1..=Rules::MOST_LAPS.into(), "laps", findings).unwrap_or(1) as u8
}

/// Returns the last square, or reports that the track cannot have that length.
fn last_square(track: &Spanned<TrackSpec>, findings: &mut Findings) -> Option<Spanned<Square>> {
    let squares = track.squares.required(&track.span, "squares = 63", findings)?;
    if (Rules::FEWEST_SQUARES..=Rules::MOST_SQUARES).contains(squares) {
        return Some(Spanned::new(squares.value as Square, &squares.span));
    }
    let (code, fault) = match squares.value {
        ..=0 => (Code::InvalidValue, "no track"),
        1..Rules::FEWEST_SQUARES => (Code::Limit, "too short"),
        _ => (Code::Limit, "too long"),
    };
    let mut help = format!("a track has from {} to {} squares", Rules::FEWEST_SQUARES, Rules::MOST_SQUARES);
    if track.table.span() == Some(&squares.span) {
        let goal = if track.is_loop() { "" } else { " and one for the goal" };
        help += &format!(": one for each row of the table{goal}, unless `squares` is given");
        help += if squares.value < Rules::FEWEST_SQUARES {
            "; to use each row several times, add: squares = 30 and fill = \"repeat\""
        } else {
            "; to draw some of the rows, add: squares = 60 and fill = \"sample\""
        };
    }
    findings.add(code, &squares.span, format!("a track of {} squares is {fault}", squares.value), help);
    None
}
