//! Layers and cycles.

use insta::assert_snapshot;

use crate::gate::verdict;
use crate::repo::Repo;

const SHOP: &str = "
    --- shop/__init__.py
    --- shop/api/models.py
    from shop.services import orders
    --- shop/services/orders.py
    from shop.models import order
    --- shop/models/order.py
    from shop import text
    --- shop/models/tests/test_order.py
    from shop.api import models
    --- shop/text.py
    WIDTH = 80
";

#[test]
fn a_layer_imports_no_higher_one_even_through_other_files() {
    let repo = Repo::new(SHOP);
    repo.add("shop --severity critical --layers 'api, shop.services, models'", "Downwards only.");
    repo.add("shop --severity critical --layers api,services,models --direct", "Not directly.");
    repo.run("check").success();
    repo.append("shop/text.py", "import shop.api.models\n");
    repo.append("shop/services/orders.py", "# import_module('shop.api.models')\n");
    assert_snapshot!(repo.run("check"), @r"
    fail  [id]  critical
      │ Downwards only.
      shop/models/order.py:1: shop/models/order.py imports shop/api/models.py through shop/text.py, but models is below api
        → shop/text.py        shop/models/order.py:1
        → shop/api/models.py  shop/text.py:2
    hint: Change the code. If the constraint no longer applies, edit or archive it.

    Failed: 2 constraints checked, 1 violation
    [exit 1]
    ");
    repo.git("checkout shop/text.py");
    repo.replace("shop/services/orders.py", "# ", "");
    assert_eq!(verdict(&repo, "").1, ["fail check_failed shop/services/orders.py:2"; 2]);
    assert_eq!(repo.error("add shop Why. --layers api,servces")["code"], "cannot_evaluate");
    assert_eq!(repo.error("add shop Why. --layers api")["code"], "bad_value");
}

#[test]
fn a_cycle_is_shown_and_only_a_new_one_fails_a_branch() {
    let repo = Repo::new(SHOP);
    repo.add("shop --severity critical --no-cycles", "No circles.");
    repo.run("check").success();
    repo.write("shop/models/price.py", "from shop.services.orders import *\n");
    assert_snapshot!(repo.run("check"), @r"
    fail  [id]  critical
      │ No circles.
      shop/models/price.py:1: shop/models/price.py imports shop/services/orders.py, which makes a cycle: shop/models → shop/services → shop/models
        → shop/services/orders.py  shop/models/price.py:1
        → shop/models/order.py     shop/services/orders.py:1
      shop/services/orders.py:1: shop/services/orders.py imports shop/models/order.py, which makes a cycle: shop/services → shop/models → shop/services
        → shop/models/order.py     shop/services/orders.py:1
        → shop/services/orders.py  shop/models/price.py:1
    hint: Change the code. If the constraint no longer applies, edit or archive it.

    Failed: 1 constraint checked, 2 violations
    [exit 1]
    ");
    repo.commit("Live with it");
    repo.write("shop/models/price.py", "");
    repo.write("shop/models/coupon.py", "import shop.services.orders\n");
    assert_eq!(verdict(&repo, "--base HEAD").0, 0);
    repo.append("shop/models/coupon.py", "import shop.api.models\n");
    assert_eq!(verdict(&repo, "--base HEAD").0, 1);
}

#[test]
fn cycles_are_sought_among_packages_top_folders_or_files() {
    let repo = Repo::new(
        "
        --- src/cart/view/list.ts
        import { tax } from '@/prices/tax';
        --- src/cart/store.ts
        export const lines = [];
        --- src/prices/tax.ts
        import { lines } from '../cart/store';
        export const tax = 1;
        ",
    );
    repo.assert_offences(&[
        ("src", "--no-cycles", &[]),
        ("src", "--no-cycles=files", &[]),
        ("src", "--no-cycles=folders", &["src/cart/view/list.ts:1", "src/prices/tax.ts:1"]),
    ]);
    assert_eq!(repo.error("add src/prices Why. --no-cycles")["code"], "cannot_evaluate");
}

#[test]
fn a_way_may_lead_through_strings_and_out_of_the_scope() {
    let repo = Repo::new(
        "
        --- high/a.py
        import_module('low.b')
        --- low/b.py
        import_module('middle.c')
        --- middle/c.py
        import high.a
        ",
    );
    repo.assert_offences(&[
        (".", "--layers high,low --scope high --scope low", &["low/b.py:1"]),
        (".", "--no-cycles", &["high/a.py:1", "low/b.py:1", "middle/c.py:1"]),
    ]);
}
