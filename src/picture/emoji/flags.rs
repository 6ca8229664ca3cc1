//! The flags of countries and regions, which the emoji pictures lack.

use std::sync::LazyLock;

use super::art;

/// Names each flag's constant. The crate's own index would also link a square version of each, and double the size.
macro_rules! drawings {
    ($($code:ident)*) => {
        static CODES: &[&str] = &[$(stringify!($code)),*];
        /// The attributes and the body of each one's SVG, which is 640 wide and 480 high.
        static DRAWINGS: &[(&str, &str)] =
            &[$((pictogram_icons_flag::$code::landscape.attrs, pictogram_icons_flag::$code::landscape.body)),*];
    };
}

drawings!(
    ad ae af ag ai al am ao aq ar r#as at au aw ax az ba bb bd be bf bg bh bi bj bl bm bn bo bq br bs bt bv bw by bz
    ca cc cd cf cg ch ci ck cl cm cn co cp cr cu cv cw cx cy cz de dg dj dk dm r#do dz ec ee eg eh er es et eu fi fj
    fk fm fo fr ga gb gb_eng gb_sct gb_wls gd ge gf gg gh gi gl gm gn gp gq gr gs gt gu gw gy hk hm hn hr ht hu ic
    id ie il im r#in io iq ir is it je jm jo jp ke kg kh ki km kn kp kr kw ky kz la lb lc li lk lr ls lt lu lv ly ma
    mc md me mf mg mh mk ml mm mn mo mp mq mr ms mt mu mv mw mx my mz na nc ne nf ng ni nl no np nr nu nz om pa pe
    pf pg ph pk pl pm pn pr ps pt pw py qa re ro rs ru rw sa sb sc sd se sg sh sh_ac sh_ta si sj sk sl sm sn so sr
    ss st sv sx sy sz tc td tf tg th tj tk tl tm tn to tr tt tv tw tz ua ug um un us uy uz va vc ve vg vi vn vu wf
    ws xk ye yt za zm zw
);

/// A flag that has both an emoji and a drawing.
pub struct Flag {
    /// It is written like the names of the other pictures, as in `flag_italy`.
    pub name: String,
    pub emoji: &'static str,
    pub code: &'static str,
}

pub static FLAGS: LazyLock<Vec<Flag>> = LazyLock::new(|| emojis::Group::Flags.emojis().filter_map(Flag::of).collect());

impl Flag {
    fn of(emoji: &'static emojis::Emoji) -> Option<Self> {
        let letters: String = emoji.as_str().chars().filter_map(letter).collect();
        let code = match letters.as_str() {
            "ac" => "sh_ac",
            "ta" => "sh_ta",
            "ea" => "es",
            "gbeng" => "gb_eng",
            "gbsct" => "gb_sct",
            "gbwls" => "gb_wls",
            country => country,
        };
        let code = CODES.iter().find(|known| known.trim_start_matches("r#") == code)?;
        Some(Self { name: super::words(emoji.name()).join("_"), emoji: emoji.as_str(), code })
    }

    /// Writes the flag as SVG. A thin edge keeps its white parts from melting into the paper.
    pub fn svg(&self) -> Option<String> {
        let rest = art::flag(self.code)?;
        let namespaces = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;
        let edge = r##"<path d="M0 0h640v480H0z" fill="none" stroke="#777" stroke-width="8"/>"##;
        // Nepal's flag is not a rectangle, and has a border of its own.
        let edge = if self.code == "np" { "" } else { edge };
        Some(format!(r#"<svg {namespaces} viewBox="-4 -4 648 488"><svg width="640" height="480" {rest}{edge}</svg>"#))
    }
}

/// Gives what [`art::flag`] does, from the drawings that are compiled in.
pub fn compiled_in(code: &str) -> Option<String> {
    let (attributes, body) = DRAWINGS[CODES.iter().position(|known| *known == code)?];
    Some(format!("{attributes}>{body}</svg>"))
}

/// Reads one of the characters in which a flag's emoji spells its code.
fn letter(character: char) -> Option<char> {
    let a = match character {
        '\u{1f1e6}'..='\u{1f1ff}' => 0x1f1e6,
        '\u{e0061}'..='\u{e007a}' => 0xe0061,
        _ => return None,
    };
    char::from_u32(u32::from('a') + u32::from(character) - a)
}
