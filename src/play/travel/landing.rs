//! What happens where a throw lands: the square's effect, an event card, and a question.

use super::{Question, Traveller};
use crate::play::{Action, Effect, Hold, Incident, Motion, MoveKind, Wrong};

/// What a square, a card or an answer does, in one form.
struct Deed {
    motion: Option<Motion>,
    hold: Hold,
    throw_again: bool,
    frees_occupant: bool,
    gain: u16,
    pay: u16,
}

impl Deed {
    fn of_square(effect: &Effect) -> Self {
        Self {
            motion: effect.jump.map(|jump| jump.by.map_or(Motion::To(jump.to), Motion::By)),
            hold: effect.hold,
            throw_again: effect.throw_again,
            frees_occupant: effect.freed_when_replaced,
            gain: effect.gain,
            pay: effect.pay,
        }
    }

    fn of_action(action: &Action) -> Self {
        Self {
            motion: action.motion.clone().filter(|motion| *motion != Motion::By(0)),
            hold: Hold::missing(action.miss),
            throw_again: action.throw_again,
            frees_occupant: false,
            gain: action.gain,
            pay: action.pay,
        }
    }
}

impl Traveller<'_> {
    /// Applies the effect of the square that a throw has landed on.
    pub(super) fn land(&mut self) -> Result<(), Question> {
        if self.made.wins {
            return Ok(());
        }
        let (rules, square) = (self.rules, self.made.to);
        let effect = rules.effect(square);
        self.settle(&Deed::of_square(effect), rules.traits(square).is_question)?;
        let Some(deck) = effect.card else { return Ok(()) };
        let card = match &self.draws.kinds[deck][..] {
            [] => return Ok(()),
            [only] => only.card,
            kinds => kinds[self.ask(Question::Card(deck))?].card,
        };
        self.note(Incident::Drew { deck, card });
        let card = &rules.decks[deck].cards[card];
        self.settle(&Deed::of_action(&card.action), card.is_question)
    }

    /// Does what a square or a card says. If it is a question, the answer decides between that and what the quiz says.
    fn settle(&mut self, own: &Deed, is_question: bool) -> Result<(), Question> {
        let Some(quiz) = self.rules.quiz.as_ref().filter(|_| is_question) else { return self.carry_out(own) };
        let is_certain = quiz.chance <= 0.0 || quiz.chance >= 1.0;
        let is_right = if is_certain { quiz.chance > 0.0 } else { self.ask(Question::Answer)? == 0 };
        self.note(Incident::Answered { is_right });
        if is_right {
            self.move_counters(own.gain, 0);
        } else {
            self.move_counters(0, own.pay);
        }
        let is_setback = own.hold != Hold::Free || own.motion.as_ref().is_some_and(|motion| self.leads_back(motion));
        let is_reward = !is_setback && (own.motion.is_some() || own.throw_again);
        match (is_right, &quiz.wrong) {
            (true, _) if is_reward => self.affect_piece(own),
            (true, _) => self.carry_out(&Deed::of_action(&quiz.right)),
            (false, _) if is_setback => self.affect_piece(own),
            (false, Wrong::Does(action)) => self.carry_out(&Deed::of_action(action)),
            (false, Wrong::Back) => {
                let made = &mut self.made;
                (made.kind, made.to, made.lap) = (MoveKind::TakenBack, made.from.square, made.from.lap);
                Ok(())
            }
        }
    }

    fn leads_back(&self, motion: &Motion) -> bool {
        match *motion {
            Motion::By(distance) => distance < 0,
            Motion::Next(_) => false,
            Motion::To(square) => self.rules.is_behind(square, self.made.to),
        }
    }

    fn carry_out(&mut self, deed: &Deed) -> Result<(), Question> {
        self.move_counters(deed.gain, deed.pay);
        self.affect_piece(deed)
    }

    /// Does all of a deed but for its counters.
    fn affect_piece(&mut self, deed: &Deed) -> Result<(), Question> {
        if let Some(motion) = &deed.motion {
            self.send(motion)?;
        }
        if deed.hold != Hold::Free && !self.made.wins {
            self.made.hold = deed.hold;
        }
        self.made.throw_again |= deed.throw_again;
        self.made.frees_occupant |= deed.frees_occupant;
        Ok(())
    }
}
