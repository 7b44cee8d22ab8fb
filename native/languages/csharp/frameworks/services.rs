//! Entity Framework's models, hosted services, and MediatR's handlers.

use shadowgraph_syntax::wiring::{Channel, Code, Framework, Role, Shape, Wirer};

pub static SERVICES: Framework = Framework {
    name: "dotnet",
    signs: &["DbSet<", "BackgroundService", "IHostedService", "IJob", "Handler<"],
    read,
};

const JOBS: [&str; 3] = ["BackgroundService", "IHostedService", "IJob"];
const HANDLERS: [&str; 4] =
    ["IRequestHandler", "INotificationHandler", "ICommandHandler", "IQueryHandler"];

fn read(wirer: &mut Wirer) {
    let sets = wirer.all(Shape::Collection).into_iter().filter(|it| it.name() == "DbSet");
    for model in sets.filter_map(|set| set.argument(0)?.pointer()) {
        wirer.role(model, Role::Model);
    }
    for class in wirer.all(Shape::Class) {
        if class.extends(|base| JOBS.contains(&base)) {
            wirer.mark(class, Role::Job);
        }
        let is_handler = class.extends(|base| HANDLERS.contains(&base));
        for handler in
            class.members(Shape::Function).filter(|it| is_handler && it.name() == "Handle")
        {
            if let Some(message) = handler.argument(0).and_then(Code::declared_type) {
                wirer.listen(Channel::Class(message.spot()), handler);
            }
        }
    }
}
