//! The keys of a coat of arms.

use serde_json::Value as Json;

use crate::diagnostic::{Code, Spanned};
use crate::picture::PictureRef;
use crate::picture::arms::{Division, Ordinary, Tincture};
use crate::reader::{Node, Read, Reader, Translations, Value, choices, normalized, table};

/// What `arms` holds.
#[derive(Clone, Debug)]
pub enum ArmsSpec {
    Picture(PictureRef),
    Composed(Box<ShieldSpec>),
}

table! {
    ShieldSpec {
        /// The shield's tincture.
        field: Tincture,
        /// How the field is divided.
        division: Division,
        /// The tincture of the divided field's other part.
        division_tincture: Tincture,
        /// A band or a shape that lies on the field.
        ordinary: Ordinary,
        /// The ordinary's tincture.
        ordinary_tincture: Tincture,
        /// Any picture.
        charge: PictureRef,
        /// The charge's tincture. Without one it keeps its own colours.
        tincture: Tincture,
        /// How many times the charge is shown, from 1 to 6.
        count: i64,
        /// A few words on a scroll under the shield.
        motto: Translations,
    }
}

impl ArmsSpec {
    pub fn motto(&self) -> Option<&Spanned<Translations>> {
        match self {
            Self::Picture(_) => None,
            Self::Composed(shield) => shield.motto.get(),
        }
    }
}

choices!(Tincture {
    "or" | "gold" => Or, "argent" | "silver" => Argent, "gules" | "red" => Gules, "azure" | "blue" => Azure,
    "vert" | "green" => Vert, "purpure" | "purple" => Purpure, "sable" | "black" => Sable,
});
choices!(Division {
    "per-pale" => Pale, "per-fess" => Fess, "per-bend" => Bend, "per-bend-sinister" => BendSinister,
    "per-chevron" => Chevron, "per-saltire" => Saltire, "quarterly" => Quarterly,
});
choices!(Ordinary {
    "chief" => Chief, "base" => Base, "fess" => Fess, "pale" => Pale, "bend" => Bend, "bend-sinister" => BendSinister,
    "chevron" => Chevron, "cross" => Cross, "saltire" => Saltire, "bordure" => Bordure,
});

impl Read for ArmsSpec {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        if !matches!(&node.value, Value::Table(entries) if !entries.iter().any(|(key, _)| normalized(key) == "from")) {
            return PictureRef::read(node, key, reader).map(Self::Picture);
        }
        let shield = ShieldSpec::read(node, key, reader)?;
        let needs = [
            (shield.division_tincture.get(), "division", shield.division.is_absent()),
            (shield.ordinary_tincture.get(), "ordinary", shield.ordinary.is_absent()),
            (shield.tincture.get(), "charge", shield.charge.is_absent()),
        ];
        for (tincture, part) in
            needs.into_iter().filter_map(|(tincture, part, is_absent)| Some((tincture.filter(|_| is_absent)?, part)))
        {
            reader.findings.add(
                Code::InvalidValue,
                &tincture.span,
                format!("this tincture is for a `{part}`, and the arms have none"),
                format!("add `{part}`, or remove the tincture"),
            );
        }
        if let Some(count) = shield.count.get()
            && shield.charge.is_absent()
        {
            reader.findings.add(
                Code::InvalidValue,
                &count.span,
                "this counts the charges, and the arms have none",
                "add one, as in charge = \"star\", or remove `count`",
            );
        }
        shield.field.required(&node.span, "field = \"azure\"", reader.findings)?;
        Some(Self::Composed(Box::new(shield)))
    }

    fn schema() -> Json {
        // A table has the keys of a picture or those of a shield.
        let mut schema = PictureRef::schema();
        for (key, value) in ShieldSpec::schema()["properties"].as_object().into_iter().flatten() {
            schema["properties"][key] = value.clone();
        }
        schema
    }
}
