//! Text files that are not UTF-8.

use encoding_rs::{ISO_8859_2, MACINTOSH, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253, WINDOWS_1254};

use super::{all, proposed_value, sides, with, with_key};

fn saved(encoding: &'static encoding_rs::Encoding, words: &str) -> Vec<u8> {
    encoding.encode(&format!("text\n{}", words.replace('|', "\n"))).0.into_owned()
}

#[test]
fn the_encoding_is_detected() {
    let mut misread = Vec::new();
    for (encoding, words) in [
        (WINDOWS_1252, "crème brûlée|Noël|où|garçon|l’été|œuf"),
        (WINDOWS_1252, "¿Qué año?|niño|1º|Größe|Ärger|STRAßE|città"),
        (WINDOWS_1252, "wait—what|north–south|3 × 4|x²y|5 m³|20 °C|£5|½"),
        (WINDOWS_1252, "blåbær|smørrebrød|São João|coração"),
        (WINDOWS_1250, "żółw|łąka|książka"),
        (WINDOWS_1250, "čas|řeka|město|kůň|děkuji|žena|přítel|dům"),
        (WINDOWS_1250, "szőlő|tűz|kérdés|erdő|gyűrű"),
        (ISO_8859_2, "śnieg|książka|dziękuję|mąka|świat"),
        (WINDOWS_1251, "собака|кошка|дом|вода|хлеб|книга"),
        (WINDOWS_1253, "σκύλος|γάτα|θάλασσα|νερό|σπίτι"),
        (WINDOWS_1254, "kapı|ağaç|güneş|yıldız"),
        (MACINTOSH, "niño|canción|Mädchen|à Paris|limón"),
        (MACINTOSH, "Café|élève|forêt"),
        (MACINTOSH, "niño|año|canción"),
        (MACINTOSH, "Bär|Tür|schön|Straße"),
    ] {
        let project = with(saved(encoding, words));
        let (read, findings) = (all(&project, "text").join("|"), project.report());
        if read != words || !findings.is_empty() {
            misread.push(format!("{words}: {read} {findings:?}"));
        }
    }
    assert!(misread.is_empty(), "{misread:#?}");
    assert_eq!(sides(&with(b"text\ncaf\x82\nM\x84dchen\nni\xa4o\nT\x81r")), "café|Mädchen|niño|Tür = ");
}

#[test]
fn an_uncertain_encoding_is_shown_with_the_line_that_settles_it() {
    let table = saved(MACINTOSH, "señor");
    let said = with(&table).said();
    assert!(said.contains("`se–or`") && said.contains("in macintosh that word is `señor`"), "{said}");
    assert_eq!(with(&table).findings(), ["game.toml:4:9 unclear-table"]);
    assert_eq!(sides(&with_key(&proposed_value(&with(&table)), "table", &table)), "se–or = ");
}

#[test]
fn a_named_encoding_is_used() {
    let named =
        |name: &str, table: &[u8]| with_key(&format!("{{ from = 'table', encoding = '{name}' }}"), "table", table);
    for name in ["windows-1250", "Windows 1250", "CP1250", "1250"] {
        assert_eq!(sides(&named(name, &saved(WINDOWS_1250, "čas"))), "čas = ");
    }
    assert_eq!(sides(&named("Mac Roman", &saved(MACINTOSH, "señor"))), "señor = ");
    assert_eq!(named("klingon", b"a").codes(), ["invalid-value"]);
    assert_eq!(named("utf8", b"caf\xe9").codes(), ["bad-file"]);
    assert_eq!(named("latin1", "café".as_bytes()).codes(), ["unclear-table"]);
    assert_eq!(sides(&named("latin1", "\u{feff}café".as_bytes())), "café = ");
}
