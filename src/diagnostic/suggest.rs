//! Wording that many findings share.

/// Longer text is not compared: it is unlikely to be a misspelling, and comparing it would be slow.
const LONGEST_COMPARED: usize = 80;
/// One mistake is tolerated for about this many letters typed.
const LETTERS_PER_MISTAKE: usize = 3;
/// A word that is the start of another counts as close to it, if it has at least this many letters.
const SHORTEST_PREFIX: usize = 3;

/// Finds the candidate that `typed` is most likely a misspelling of.
pub fn nearest<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let typed = typed.to_lowercase();
    if typed.len() > LONGEST_COMPARED {
        return None;
    }
    let tolerated = (typed.chars().count() + 1) / LETTERS_PER_MISTAKE;
    let distance = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let edits = strsim::damerau_levenshtein(&typed, &candidate);
        let shares_start = typed.len().min(candidate.len()) >= SHORTEST_PREFIX
            && (candidate.starts_with(&typed) || typed.starts_with(&candidate));
        if shares_start { edits.min(tolerated) } else { edits }
    };
    candidates
        .into_iter()
        .filter(|candidate| candidate.as_ref().len() <= LONGEST_COMPARED)
        .map(|candidate| (distance(candidate.as_ref()), candidate))
        .filter(|(distance, _)| *distance <= tolerated)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// Returns "did you mean `x`?" if a choice is close to `typed`, and otherwise lists all the choices.
pub fn suggest<S: AsRef<str>>(typed: &str, choices: &[S]) -> String {
    match nearest(typed, choices) {
        Some(near) => format!("did you mean `{}`?", near.as_ref()),
        None => format!("use {}", joined(choices.iter().map(|choice| format!("`{}`", choice.as_ref())), "or")),
    }
}

/// Joins items into a phrase such as "a, b and c".
pub fn joined<T: ToString>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// Writes a number with its noun, such as "1 error" or "2 errors".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_miss_is_suggested_and_a_far_one_lists_the_choices() {
        assert_eq!(suggest("mis", &["move", "miss"]), "did you mean `miss`?");
        assert_eq!(suggest("zigzag", &["oval", "round", "square"]), "use `oval`, `round` or `square`");
    }
}
