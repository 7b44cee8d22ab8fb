fn save() {}

fn main() {
    app::save();
    crate::save();
}
