//! How a small word joins the name after it: "de" and "Avignon" make "d’Avignon".

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Joining {
    /// Words with their short forms, such as "de" with "d’".
    pub elisions: BTreeMap<String, String>,
    /// The beginnings of the names before which a word has its short form.
    pub elide_before: Vec<String>,
    /// A word and an article, with the one word that they become: "de le" with "du".
    pub contractions: BTreeMap<String, String>,
}

impl Joining {
    /// Writes `words`, which end in a space, and then `name`.
    pub fn join(&self, words: &str, name: &str) -> String {
        let Some(lead) = words.strip_suffix(' ') else { return format!("{words}{name}") };
        let (before, word) = lead.split_at(lead.rfind(' ').map_or(0, |space| space + 1));
        if let Some((article, rest)) = name.split_once(' ')
            && let Some(contracted) = self.contractions.get(&format!("{word} {}", article.to_lowercase()))
        {
            return format!("{before}{contracted} {rest}");
        }
        let lower_case = name.to_lowercase();
        match self.elisions.get(word) {
            Some(short) if self.elide_before.iter().any(|start| lower_case.starts_with(start)) => {
                format!("{before}{short}{name}")
            }
            _ => format!("{words}{name}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::language::Templates;

    #[test]
    fn french_elides_and_contracts() {
        let french = Templates::built_in("fr").unwrap();
        let joined = ["Avignon", "écus", "Hiver", "Haie", "Le Havre", "Les Halles", "La Rochelle", "1963"]
            .map(|name| french.language.words.joining.join("plus de ", name).replace("plus ", ""));
        assert_eq!(
            joined,
            ["d’Avignon", "d’écus", "d’Hiver", "de Haie", "du Havre", "des Halles", "de La Rochelle", "de 1963"]
        );
    }
}
