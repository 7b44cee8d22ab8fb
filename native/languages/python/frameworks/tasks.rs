//! The tasks of Celery and of the queues that are like it.

use shadowgraph_syntax::wiring::{Channel, Framework, Role, Shape, Wirer};

pub static TASKS: Framework = Framework {
    name: "celery",
    signs: &["celery", "dramatiq", "huey", "django_rq", "app.task", "send_task"],
    read,
};

const DECORATORS: [&str; 6] = ["task", "shared_task", "periodic_task", "db_task", "actor", "job"];

fn read(wirer: &mut Wirer) {
    for decorator in wirer.all(Shape::Decorator).into_iter().filter(|it| it.is_named(&DECORATORS)) {
        let Some(task) = decorator.decorated() else { continue };
        wirer.mark(task, Role::Job);
        // By default, a task is named after its module.
        let module =
            wirer.path.trim_start_matches("src/").trim_end_matches(".py").replace('/', ".");
        let usual = || format!("{module}.{}", task.name()).into();
        wirer.listen(
            Channel::Name(decorator.option("name").map_or_else(usual, |it| it.template())),
            task,
        );
    }
    for call in
        wirer.all(Shape::Call).into_iter().filter(|it| it.is_named(&["send_task", "signature"]))
    {
        if let Some(name) = call.given(0, "name") {
            wirer.send(call, Channel::Name(name.template()));
        }
    }
}
