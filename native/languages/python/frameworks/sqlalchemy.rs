//! The models of SQLAlchemy and SQLModel.

use shadowgraph_syntax::wiring::{Code, Framework, Role, Shape, Wirer};

pub static SQLALCHEMY: Framework =
    Framework { name: "sqlalchemy", signs: &["__tablename__", "table=True", "db.Model"], read };

fn read(wirer: &mut Wirer) {
    for class in wirer.all(Shape::Class) {
        let mut fields = class.members(Shape::Assignment).filter_map(Code::key);
        if ["table=True", "db.Model"].iter().any(|sign| class.header().contains(sign))
            || fields.any(|field| field.text() == "__tablename__")
        {
            wirer.mark(class, Role::Model);
        }
    }
}
