/// An animation as authored for its own model's nodes.
#[derive(Debug)]
#[non_exhaustive]
pub struct Clip {
    /// Empty when the file gives none.
    pub name: String,
    /// Seconds from zero to the last key.
    pub duration: f32,
    pub(crate) channels: Vec<Channel>,
}

#[derive(Debug)]
pub(crate) struct Channel {
    pub(crate) property: Property,
    pub(crate) curve: Curve,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Property {
    Translation(usize),
    Rotation(usize),
    Scale(usize),
    /// A run of a pose's morph weights, from this index.
    Weights(usize),
    /// A VRMA expression, whose weight is the first of the curve's three components.
    Expression(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interpolation {
    Step,
    Linear,
    CubicSpline,
}

/// At least one key, in order of time.
#[derive(Debug)]
pub(crate) struct Curve {
    pub(crate) interpolation: Interpolation,
    /// Seconds.
    pub(crate) times: Vec<f32>,
    /// Components in one value.
    pub(crate) width: usize,
    /// A value for each key; for a spline an in-tangent, a value and an out-tangent.
    pub(crate) values: Vec<f32>,
}
