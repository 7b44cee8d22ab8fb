//! The calls with which ASP.NET makes an address from a route's name.

use shadowgraph_syntax::wiring::{Address, Framework, Shape, Wirer};

pub static ROUTE_NAMES: Framework = Framework { name: "aspnet", signs: &NAME_TAKERS, read };

const NAME_TAKERS: [&str; 6] = [
    "CreatedAtRoute",
    "AcceptedAtRoute",
    "RedirectToRoute",
    "RouteUrl",
    "GetPathByName",
    "GetUriByName",
];

fn read(wirer: &mut Wirer) {
    for call in wirer.all(Shape::Call).into_iter().filter(|call| call.is_named(&NAME_TAKERS)) {
        let written = call.arguments().into_iter().find(|it| it.is_text());
        if let Some(name) = call.option("routeName").or(written) {
            wirer.request(call, None, Address::Name(name.template()));
        }
    }
}
