//! The models of TypeORM, MikroORM, Mongoose, Sequelize and Drizzle.

use shadowgraph_syntax::wiring::{Code, Framework, Role, Shape, Wirer};

pub static MODELS: Framework = Framework {
    name: "models",
    signs: &["typeorm", "mikro-orm", "mongoose", "sequelize", "drizzle-orm"],
    read,
};

const DEFINERS: [&str; 5] = ["model", "define", "pgTable", "mysqlTable", "sqliteTable"];

fn read(wirer: &mut Wirer) {
    let decorators = wirer.all(Shape::Decorator).into_iter();
    let marked = decorators
        .filter(|it| it.is_named(&["Entity", "Schema", "Table"]))
        .filter_map(Code::decorated);
    let classes =
        wirer.all(Shape::Class).into_iter().filter(|it| it.extends(|base| base == "Model"));
    let is_definition = |call: &Code| {
        call.is_named(&DEFINERS)
            && call.arguments().len() > 1
            && call.argument(0).is_some_and(Code::is_text)
    };
    for model in
        marked.chain(classes).chain(wirer.all(Shape::Call).into_iter().filter(is_definition))
    {
        wirer.mark(model, Role::Model);
    }
}
