//! The commands that gather everything into one answer.

mod context;
mod orient;
mod report;

use crate::repo::Repo;

const SHOP: &str = "
    --- pyproject.toml
    [project]
    name = 'shop'
    description = 'Sells things. Mostly hats.'
    scripts = { shop = 'shop.cli:run' }
    --- shop/__init__.py
    --- shop/cli.py
    from shop.billing.till import Till
    def run():
        return Till().charge(3)
    --- shop/billing/till.py
    from shop.billing.money import cents, tax
    class Till:
        def charge(self, amount):
            return cents(amount) + tax(amount)
        def refund(self, amount):
            return -cents(amount)
    --- shop/billing/money.py
    def cents(amount):
        return amount * 100
    def tax(amount):
        return amount / 5
    --- tests/test_till.py
    from shop.billing.till import Till
    def test_charge():
        assert Till().charge(1)
";
const TILL: &str = "shop/billing/till.py";
const MONEY: &str = "shop/billing/money.py";

#[test]
fn none_of_them_passes_control_characters_to_the_terminal() {
    let escapes = "\x1b]0;owned\x07 \u{202e}";
    let repo = Repo::new(SHOP);
    repo.write("package.json", serde_json::json!({ "description": escapes }).to_string());
    repo.delete("pyproject.toml");
    repo.replace(MONEY, "100", &format!("'{escapes}'"));
    repo.commit(escapes);
    repo.json(&format!("session start '{escapes}'"));
    repo.add("charge --kind decision", escapes);
    for command in ["recall owned", "context cents", "context charge", "orient", "session list"] {
        let printed = repo.run(command).success().stdout;
        assert!(
            printed.contains("owned") && !printed.contains(['\x1b', '\u{202e}']),
            "{printed:?}"
        );
    }
}
