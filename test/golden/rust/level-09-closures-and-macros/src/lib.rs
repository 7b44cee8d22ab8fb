pub struct Order;
pub struct Line;

impl Order {
    fn line(&self) -> Option<Line> {
        None
    }
    fn size(&self) -> u32 {
        1
    }
}

impl Line {
    fn size(&self) -> u32 {
        2
    }
}

macro_rules! log {
    ($($any:tt)*) => {};
}

fn log() {}

fn each<F: Fn(&Line) -> u32>(_: F) {}

pub fn run(orders: &[Order]) {
    let lines: Vec<_> = orders.iter().filter_map(|order| order.line()).collect();
    for (index, line) in lines.iter().enumerate() {
        println!("{} {}", line.size(), index);
        assert_eq!(orders[index].size(), 1);
    }
    each(|line| line.size());
    vec![Order].pop().map(|order| order.size());
    log!("done");
    log();
}
