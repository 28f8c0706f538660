//! A VRM's `meta` in plain words. Whatever it leaves out takes the specification's restrictive default.

use serde_json::Value;

use crate::model::Licence;

const ALLOWED: &str = "Allowed";
const NOT_ALLOWED: &str = "Not allowed";

fn text(meta: &Value, key: &str) -> String {
    meta[key].as_str().unwrap_or_default().trim().to_owned()
}

fn licence<const N: usize>(authors: Vec<String>, name: String, terms: [(&'static str, String); N]) -> Licence {
    Licence {
        authors: authors.into_iter().filter(|author| !author.is_empty()).collect(),
        name,
        terms: terms.into_iter().filter(|(_, rule)| !rule.is_empty()).collect(),
        ..Licence::default()
    }
}

fn performers(permission: &str) -> String {
    match permission {
        "everyone" | "Everyone" => "Everyone",
        "onlySeparatelyLicensedPerson" | "ExplicitlyLicensedPerson" => "Only people with a separate licence",
        _ => "Only the author",
    }
    .into()
}

pub(super) fn of_vrm1(meta: &Value) -> Licence {
    let flag = |key: &str| if meta[key] == true { ALLOWED } else { NOT_ALLOWED }.to_owned();
    let authors = meta["authors"].as_array().into_iter().flatten().filter_map(Value::as_str).map(str::to_owned);
    let address = text(meta, "licenseUrl");
    let commercial = match text(meta, "commercialUsage").as_str() {
        "corporation" => ALLOWED,
        "personalProfit" => "Individuals only",
        _ => NOT_ALLOWED,
    };
    let modification = match text(meta, "modification").as_str() {
        "allowModificationRedistribution" => ALLOWED,
        "allowModification" => "Allowed, but not passing it on",
        _ => NOT_ALLOWED,
    };
    let credit = if meta["creditNotation"] == "unnecessary" { "Not required" } else { "Required" };
    let described = licence(
        authors.collect(),
        if address.contains("vrm.dev/licenses/1.0") { "VRM Public License 1.0".into() } else { address },
        [
            ("Who may use it", performers(&text(meta, "avatarPermission"))),
            ("Commercial use", commercial.into()),
            ("Credit", credit.into()),
            ("Redistribution", flag("allowRedistribution")),
            ("Modification", modification.into()),
            ("Excessive violence", flag("allowExcessivelyViolentUsage")),
            ("Excessive sexual use", flag("allowExcessivelySexualUsage")),
            ("Politics or religion", flag("allowPoliticalOrReligiousUsage")),
            ("Antisocial use", flag("allowAntisocialOrHateUsage")),
            ("Copyright", text(meta, "copyrightInformation")),
            ("Third parties", text(meta, "thirdPartyLicenses")),
            ("Other terms", text(meta, "otherLicenseUrl")),
            ("Contact", text(meta, "contactInformation")),
        ],
    );
    Licence {
        needs_credit: meta["creditNotation"] != "unnecessary",
        forbids_redistribution: meta["allowRedistribution"] != true,
        notices: ["copyrightInformation", "thirdPartyLicenses", "otherLicenseUrl"].map(|key| text(meta, key)).into(),
        ..described
    }
}

pub(super) fn of_vrm0(meta: &Value) -> Licence {
    // The keys are misspelt in the specification.
    let flag = |key: &str| if meta[key] == "Allow" { ALLOWED } else { NOT_ALLOWED }.to_owned();
    let name = match text(meta, "licenseName").as_str() {
        "" | "Redistribution_Prohibited" => "Redistribution prohibited".into(),
        "Other" => "See the other terms".into(),
        name => name.replacen('_', " ", 1).replace('_', "-"),
    };
    // VRoid Hub and Studio spell their terms out in the address.
    let addresses = ["otherLicenseUrl", "otherPermissionUrl"].map(|key| text(meta, key));
    let says = |term: &str| addresses.iter().any(|address| address.contains(term));
    let is_other = meta["licenseName"] == "Other";
    let needs_credit =
        name.starts_with("CC BY") || says("credit=necessary") || (is_other && !says("credit=unnecessary"));
    let forbids_redistribution = !(name.starts_with("CC") || (is_other && says("redistribution=allow")));
    let credit = if needs_credit { "Required" } else { "" };
    let described = licence(
        vec![text(meta, "author")],
        name,
        [
            ("Who may use it", performers(&text(meta, "allowedUserName"))),
            ("Commercial use", flag("commercialUssageName")),
            ("Credit", credit.into()),
            ("Violence", flag("violentUssageName")),
            ("Sexual use", flag("sexualUssageName")),
            ("Other terms", text(meta, "otherLicenseUrl")),
            ("Other permissions", text(meta, "otherPermissionUrl")),
            ("Based on", text(meta, "reference")),
            ("Contact", text(meta, "contactInformation")),
        ],
    );
    Licence { needs_credit, forbids_redistribution, notices: vec![text(meta, "otherLicenseUrl")], ..described }
}
