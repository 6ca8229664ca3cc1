//! What Anki and Quizlet export.

use super::{all, proposed_value, sides, with, with_key};
use crate::project::Project;

fn exported(text: &str) -> Project {
    with_key("'deck.txt'", "deck.txt", text)
}

#[test]
fn ankis_notes_are_questions_and_answers() {
    let export = "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n#tags column:7\n\
        \"#a\"\"b\"\tBasic\tFrench::Food\t<b>pear</b>&nbsp;&amp; salt [sound:pear.mp3]\tpoire<br>sel\tA note\tfood\n\
        c<d\tCloze\tDefault\t{{c1::Paris::city}} is in {{c2::<i>France</i>}}\t\t\t\n\
        e\tBasic\tDefault\t\"<span style=\"\"color: red;\"\">7<sup>2</sup></span>\"\t49\t\tsums hard\n";
    assert_eq!(sides(&exported(export)), "pear & salt|[city] is in [...]|7² = poire\nsel|Paris, France|49");
    let reversed = with_key("{ from = 'deck.txt', text = 5, answer = 4 }", "deck.txt", export);
    assert_eq!(all(&reversed, "text"), ["poire\nsel", "Paris, France", "49"]);
}

#[test]
fn ankis_other_forms_are_read() {
    for (export, expected) in [
        ("#separator:tab\n#html:false\nname\tnom\n<b>\tbold &amp;\n", "name|<b> = nom|bold &amp;"),
        ("#separator:Semicolon\n#columns:Front;Back\n# A comment\na, b;c\n", "a, b = c"),
        ("#separator:tab\n#html:true\n{{c1::Rome}} fell\n", "[...] fell = Rome"),
        ("<div>a</div>\tb\ttag\nc\td[sound:d.mp3]\t\n", "a|c = b|d"),
    ] {
        assert_eq!(sides(&exported(export)), expected);
    }
    let named = "#separator:comma\n#columns:French,English\nchien,dog\n";
    assert_eq!(sides(&with_key("{ from = 'deck.txt', text = 'English' }", "deck.txt", named)), "dog = ");
}

#[test]
fn what_a_card_loses_is_reported() {
    let project =
        exported("#separator:tab\n#html:true\n<img src=a.jpg>\tcat\nWho? <img src=b.jpg>\tdog\n\\(x^2\\)\tb\n");
    assert_eq!(project.findings(), [3, 4, 5].map(|row| format!("deck.txt:{row}:1 unclear-table")));
    assert_eq!(all(&project, "text"), ["Who?", "\\(x^2\\)"]);
}

#[test]
fn quizlets_terms_need_no_header() {
    let expected = "dog|cat|go|word = chien|chat|aller|mot";
    for export in [
        "dog\tchien\ncat\tchat\ngo\taller\nword\tmot\n",
        "dog,chien\ncat,chat\ngo,aller\nword,mot",
        "dog\tchien;cat\tchat;go\taller;word\tmot;",
    ] {
        assert_eq!(sides(&exported(export)), expected, "{export}");
    }
    assert_eq!(sides(&exported("a\tb,c\nd\te,f\ng,h\t\n")), "a|d|g,h = b,c|e,f");
}

#[test]
fn the_second_line_of_a_definition_stays_off_the_board() {
    let project = exported("dog\tan animal\nthat barks\ncat\tanother\n");
    assert_eq!(project.findings(), ["deck.txt:2:1 unclear-table"]);
    assert_eq!(all(&project, "text"), ["dog", "cat"]);
}

#[test]
fn a_first_card_that_may_be_a_header_is_pointed_out() {
    let table = "France\tParis\nItaly\tRome\n";
    assert_eq!(with(table).findings(), ["table:1:1 unclear-table"]);
    assert_eq!(sides(&with_key(&proposed_value(&with(table)), "table", table)), "France|Italy = Paris|Rome");
    assert_eq!(exported("Animal\tSound\ndog\twoof\ncat\tmiaow\ncow\tmoo\n").codes(), ["invalid-value"]);
}
