//! Types that a language writes in comments, as its reader of those comments reports them.

/// Gives the tags of one comment, or none if it is an ordinary one.
pub type TagReader = fn(comment: &str) -> Vec<Tag<'_>>;

#[derive(Debug, PartialEq)]
pub struct Tag<'t> {
    pub about: About<'t>,
    pub ty: Written<'t>,
}

/// The part of the code after the comment that a tag gives a type to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum About<'t> {
    Parameter(&'t str),
    Result,
    /// The one of that name, or else the first.
    Variable(Option<&'t str>),
    /// Declares it. The type is its bound.
    TypeParameter(&'t str),
    /// One of a class's bases, with its type arguments.
    Base,
    /// Declares a field that the code does not.
    Field(&'t str),
}

#[derive(Debug, PartialEq)]
pub enum Written<'t> {
    Unknown,
    Nothing,
    /// A name as the code would spell it, with its type arguments.
    Named(&'t str, Vec<Self>),
    /// The same for a type of the prelude.
    Builtin(&'static str, Vec<Self>),
    Union(Vec<Self>),
    Intersection(Vec<Self>),
    ClassOf(Box<Self>),
    /// The class of whatever the method is called on.
    Receiver,
}
