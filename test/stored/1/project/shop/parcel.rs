#[derive(Debug)]
pub struct Parcel(u32);

impl Parcel {
    pub fn label(&self) -> String {
        format!("{}\u{67}", [self.0].iter().map(|grams| { grams + 1_000 }).sum::<u32>())
    }
}
