//! GORM's models.

use shadowgraph_syntax::wiring::{Framework, Role, Shape, Wirer};

pub static GORM: Framework = Framework { name: "gorm", signs: &SIGNS, read };

const SIGNS: [&str; 2] = ["gorm.Model", "gorm:\""];

fn read(wirer: &mut Wirer) {
    for class in wirer.all(Shape::Class) {
        if SIGNS.iter().any(|sign| class.text().contains(sign)) {
            wirer.mark(class, Role::Model);
        }
    }
}
