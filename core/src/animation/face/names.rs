//! Finds what plays each channel from a model's VRM expressions and its morphs' names.

use std::collections::BTreeMap;

use crate::document::Channel::{self, *};
use crate::document::{FaceBind, FaceSource};
use crate::model::{Model, Side};

/// For each channel, ways to play it, best first and parted by `|`: VRM's, VRoid's, MMD's, VRChat's, ARKit's and plain words.
///
/// A way is its sources. `@` marks a VRM expression, `<` and `>` a morph for the left or the right, and `*` a weight.
const NAMING_SCHEMES: &[(Channel, &str)] = &[
    (BrowsUp, "brwsurprised|browssurprised|上|眉上|browinnerup*0.8 <browouterupleft >browouterupright|browsup|browup"),
    (BrowsAngry, "brwangry|browsangry|怒り|<browdownleft >browdownright|browangry|angledeyebrows|browsdown"),
    (BrowsSad, "brwsorrow|browssorrow|困る|browinnerup|browssad|browsad"),
    (
        EyesClosed,
        "@blink|eyeclose|blink|まばたき|<eyeblinkleft >eyeblinkright|<blinkleft >blinkright|<blinkl >blinkr|eyesclosed|eyeblink",
    ),
    (
        EyesSmile,
        "eyejoy|blinkjoy|笑い|<eyeblinkleft*0.7 >eyeblinkright*0.7 <eyesquintleft >eyesquintright <cheeksquintleft >cheeksquintright|eyessmile|eyesmile",
    ),
    (
        EyesWide,
        "eyesurprised*0.5 eyespread*0.6|blinksurprised*0.5 blinkspread*0.6|eyesurprised|びっくり|<eyewideleft >eyewideright|eyeswide",
    ),
    (
        EyesNarrow,
        "eyefun|blinkfun|下まぶた上げ|<lowerlidleft >lowerlidright|<eyesquintleft >eyesquintright|eyesnarrow|じと目*0.6",
    ),
    (EyesAngry, "eyeangry|blinkangry|ｷﾘｯ|キリッ|eyesangry"),
    (EyesSad, "eyesorrow|blinksorrow|悲しむ|たれ目|eyessad"),
    (PupilsSmall, "smallpupils*0.6|瞳小*0.7|pupilssmall|eyesurprised*0.9|blinksurprised*0.9"),
    (EyesDull, "eyehighlighthide|blinkhighlighthide|ハイライト消|ハイライト消し|eyesdull"),
    (LookLeft, "@lookLeft|lookleft|<eyelookoutleft >eyelookinright"),
    (LookRight, "@lookRight|lookright|<eyelookinleft >eyelookoutright"),
    (LookUp, "@lookUp|lookup|<eyelookupleft >eyelookupright"),
    (LookDown, "@lookDown|lookdown|<eyelookdownleft >eyelookdownright"),
    (MouthSmile, "mthfun|mouthfun|にっこり|口角上げ|にやり|<mouthsmileleft >mouthsmileright|mouthsmile|smile"),
    (
        MouthFrown,
        "mthangry|mouthangry|口角下げ|∧|<mouthfrownleft >mouthfrownright|<mouthsadleft >mouthsadright|mouthfrown|frown",
    ),
    (MouthWide, "mthlarge|mouthlarge|口横広げ|<mouthstretchleft >mouthstretchright|mouthwide"),
    (MouthSmall, "mthsmall|mouthsmall|口横狭め|mouthpucker*0.5"),
    (A, "@aa|mtha|あ|vaa|a|aa|ah|jawopen*0.7|mouthopen"),
    (I, "@ih|mthi|い|vih|i|ih|jawopen*0.15 <mouthstretchleft*0.6 >mouthstretchright*0.6"),
    (U, "@ou|mthu|う|vou|u|ou|uu|mouthpucker*0.8 jawopen*0.1"),
    (E, "@ee|mthe|え|ve|vee|e|ee|jawopen*0.35 <mouthstretchleft*0.4 >mouthstretchright*0.4"),
    (O, "@oh|mtho|お|voh|o|oh|mouthfunnel*0.7 jawopen*0.4"),
];

/// A name without what exporters put before it, in lower case and with no marks: "Face.M_F00_Fcl_BRW_Angry" gives "brwangry".
pub(super) fn bare(name: &str) -> String {
    let lower = name.to_lowercase();
    let after = |text: &'_ str, mark: &str| text.rsplit_once(mark).map_or(text, |(_, rest)| rest).to_owned();
    let mut name = ["fcl_", "vrc_", "vrc.", ":"].iter().fold(lower, |name, mark| after(&name, mark));
    if name.starts_with("blendshape") {
        name = after(&name, ".");
    }
    name.retain(|letter| letter.is_alphanumeric() || letter == '∧');
    name
}

/// The binds of each channel that a model can play. `morphs` are the names of its morphs.
pub(super) fn find(model: &Model, morphs: &[String]) -> BTreeMap<Channel, Vec<FaceBind>> {
    // The first of two that are spelt alike wins.
    let by_bare: BTreeMap<String, &String> = morphs.iter().rev().map(|name| (bare(name), name)).collect();
    let bind = |word: &str| {
        let (word, weight) =
            word.split_once('*').map_or((word, Some(1.0)), |(word, weight)| (word, weight.parse().ok()));
        let side = word.starts_with('<').then_some(Side::Left).or(word.starts_with('>').then_some(Side::Right));
        let source = match word.strip_prefix('@') {
            Some(name) => model
                .expressions
                .iter()
                .find(|expression| expression.name == name && !expression.is_morph && !expression.is_empty())
                .map(|_| FaceSource::Own(name.into())),
            None => {
                let word = word.trim_start_matches(['<', '>']);
                // ARKit's names are often shortened to end in L and R.
                let short = side.map(|_| word.replace("left", "l").replace("right", "r"));
                by_bare.get(word).or_else(|| by_bare.get(&short?)).map(|&name| FaceSource::Morph(name.clone()))
            }
        };
        Some(FaceBind { source: source?, weight: weight?, side })
    };
    let best = |ways: &str| ways.split('|').find_map(|way| way.split(' ').map(bind).collect::<Option<Vec<FaceBind>>>());
    NAMING_SCHEMES.iter().filter_map(|(channel, ways)| Some((*channel, best(ways)?))).collect()
}
