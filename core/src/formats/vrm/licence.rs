//! A VRM's `meta` in plain words. Whatever it leaves out takes the specification's restrictive default.

use serde_json::Value;

use crate::base::{Label, Message};
use crate::model::Licence;

const ALLOWED: Label = label!("licence-allowed");
const NOT_ALLOWED: Label = label!("licence-not-allowed");

fn text(meta: &Value, key: &str) -> String {
    meta[key].as_str().unwrap_or_default().trim().to_owned()
}

/// A rule in the author's own words, if they gave one.
fn stated(meta: &Value, key: &str) -> Option<Message> {
    Some(text(meta, key)).filter(|rule| !rule.is_empty()).map(Message::verbatim)
}

fn licence<const N: usize>(
    authors: Vec<String>,
    name: Option<Message>,
    terms: [(Label, Option<Message>); N],
) -> Licence {
    Licence {
        authors: authors.into_iter().filter(|author| !author.is_empty()).collect(),
        name,
        terms: terms.into_iter().filter_map(|(subject, rule)| Some((subject, rule?))).collect(),
        ..Licence::default()
    }
}

fn performers(permission: &str) -> Option<Message> {
    let rule = match permission {
        "everyone" | "Everyone" => label!("licence-everyone"),
        "onlySeparatelyLicensedPerson" | "ExplicitlyLicensedPerson" => {
            label!("licence-only-people-with-a-separate-licence")
        }
        _ => label!("licence-only-the-author"),
    };
    Some(rule.into())
}

pub(super) fn of_vrm1(meta: &Value) -> Licence {
    let flag = |key: &str| Some(Message::from(if meta[key] == true { ALLOWED } else { NOT_ALLOWED }));
    let authors = meta["authors"].as_array().into_iter().flatten().filter_map(Value::as_str).map(str::to_owned);
    let is_standard = text(meta, "licenseUrl").contains("vrm.dev/licenses/1.0");
    let commercial = match text(meta, "commercialUsage").as_str() {
        "corporation" => ALLOWED,
        "personalProfit" => label!("licence-individuals-only"),
        _ => NOT_ALLOWED,
    };
    let modification = match text(meta, "modification").as_str() {
        "allowModificationRedistribution" => ALLOWED,
        "allowModification" => label!("licence-allowed-but-not-passing-it-on"),
        _ => NOT_ALLOWED,
    };
    let credit = if meta["creditNotation"] == "unnecessary" {
        label!("licence-not-required")
    } else {
        label!("licence-required")
    };
    let described = licence(
        authors.collect(),
        if is_standard { Some(Message::verbatim("VRM Public License 1.0")) } else { stated(meta, "licenseUrl") },
        [
            (label!("licence-who-may-use-it"), performers(&text(meta, "avatarPermission"))),
            (label!("licence-commercial-use"), Some(commercial.into())),
            (label!("licence-credit"), Some(credit.into())),
            (label!("licence-redistribution"), flag("allowRedistribution")),
            (label!("licence-modification"), Some(modification.into())),
            (label!("licence-excessive-violence"), flag("allowExcessivelyViolentUsage")),
            (label!("licence-excessive-sexual-use"), flag("allowExcessivelySexualUsage")),
            (label!("licence-politics-or-religion"), flag("allowPoliticalOrReligiousUsage")),
            (label!("licence-antisocial-use"), flag("allowAntisocialOrHateUsage")),
            (label!("licence-copyright"), stated(meta, "copyrightInformation")),
            (label!("licence-third-parties"), stated(meta, "thirdPartyLicenses")),
            (label!("licence-other-terms"), stated(meta, "otherLicenseUrl")),
            (label!("licence-contact"), stated(meta, "contactInformation")),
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
    let flag = |key: &str| Some(Message::from(if meta[key] == "Allow" { ALLOWED } else { NOT_ALLOWED }));
    let key = text(meta, "licenseName");
    let name = match key.as_str() {
        "" | "Redistribution_Prohibited" => label!("licence-redistribution-prohibited").into(),
        "Other" => label!("licence-see-the-other-terms").into(),
        name => Message::verbatim(name.replacen('_', " ", 1).replace('_', "-")),
    };
    // VRoid Hub and Studio spell their terms out in the address.
    let addresses = ["otherLicenseUrl", "otherPermissionUrl"].map(|key| text(meta, key));
    let says = |term: &str| addresses.iter().any(|address| address.contains(term));
    let is_other = meta["licenseName"] == "Other";
    let needs_credit = key.starts_with("CC_BY")
        || key.starts_with("CC BY")
        || says("credit=necessary")
        || (is_other && !says("credit=unnecessary"));
    let forbids_redistribution = !(key.starts_with("CC") || (is_other && says("redistribution=allow")));
    let credit = needs_credit.then(|| label!("licence-required").into());
    let described = licence(
        vec![text(meta, "author")],
        Some(name),
        [
            (label!("licence-who-may-use-it"), performers(&text(meta, "allowedUserName"))),
            (label!("licence-commercial-use"), flag("commercialUssageName")),
            (label!("licence-credit"), credit),
            (label!("licence-violence"), flag("violentUssageName")),
            (label!("licence-sexual-use"), flag("sexualUssageName")),
            (label!("licence-other-terms"), stated(meta, "otherLicenseUrl")),
            (label!("licence-other-permissions"), stated(meta, "otherPermissionUrl")),
            (label!("licence-based-on"), stated(meta, "reference")),
            (label!("licence-contact"), stated(meta, "contactInformation")),
        ],
    );
    Licence { needs_credit, forbids_redistribution, notices: vec![text(meta, "otherLicenseUrl")], ..described }
}
