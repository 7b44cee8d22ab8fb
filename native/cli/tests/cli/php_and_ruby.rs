//! PHP and Ruby, where a class is used by its name and no file need be imported.

use crate::language::Language;
use crate::repo::Repo;

pub const PHP: Language = Language {
    extension: "php",
    header: "<?php\n\nnamespace Billing;\n\n",
    comment: "//",
    settle: r#"function settle(Account $account, array $lines): int
{
    $total = 0;
    foreach ($lines as $line) {
        $fields = explode(" ", $line);
        $total += parseAmount($fields[1]) * $account->rate;
    }
    if ($total > 100) {
        audit($account, $total);
        pay($account, $total);
    }
    return $total;
}
"#,
    settle_reformatted: r#"/** Pays what is due. */
function settle(
	Account $account,
	array $lines,
): int {
	$total = 0;

	foreach ($lines AS $line) {
		$fields = explode(' ', $line); # amount second
		$total +=
			(parseAmount($fields[1]) * $account->rate);
	}
	if ($total > 100) { audit($account, $total); pay($account, $total,); }
	return $total;
}
"#,
    settle_dedented: r#"function settle(Account $account, array $lines): int
{
    $total = 0;
    foreach ($lines as $line) {
        $fields = explode(" ", $line);
        $total += parseAmount($fields[1]) * $account->rate;
    }
    if ($total > 100) {
        audit($account, $total);
    }
    pay($account, $total);
    return $total;
}
"#,
    describe: r#"function describe(Customer $customer): string
{
    $label = strtoupper($customer->name);
    while (strlen($label) < 12) {
        $label = $label . ".";
    }
    return $label;
}
"#,
    three_runs: "class A {
    function run() { return 1; }
}

class B {
    function run() { return 2; }
}

function run() { return 3; }
",
    unclosed_call: "foo($x,\n",
};

pub const RUBY: Language = Language {
    extension: "rb",
    header: "",
    comment: "#",
    settle: r#"def settle(account, lines)
  total = 0
  lines.each do |line|
    fields = line.split(" ")
    total += parse_amount(fields[1]) * account.rate
  end
  if total > 100
    audit(account, total)
    pay(account, total)
  end
  total
end
"#,
    settle_reformatted: r#"# Pays what is due.
def settle account,
           lines
    total = 0

    lines.each { |line|
        fields = line.split ' ' # amount second
        total +=
            (parse_amount(fields[1]) * account.rate)
    }
    if (total > 100) then audit account, total; pay(account, total,) end
    total
end
"#,
    settle_dedented: r#"def settle(account, lines)
  total = 0
  lines.each do |line|
    fields = line.split(" ")
    total += parse_amount(fields[1]) * account.rate
  end
  if total > 100
    audit(account, total)
  end
  pay(account, total)
  total
end
"#,
    describe: r#"def describe(customer)
  label = customer.name.upcase
  while label.size < 12
    label = label + "."
  end
  label
end
"#,
    three_runs: "class A
  def run
    return 1
  end
end

class B
  def run
    return 2
  end
end

def run
  return 3
end
",
    unclosed_call: "foo(x,\n",
};

#[test]
fn checks_know_namespaces_however_they_are_spelt() {
    let repo = Repo::new(
        r"
        --- src/Store/Disk.php
        <?php
        namespace Shop\Store;
        use Psr\Log\LoggerInterface as Log;
        class Disk {
            function save(Log $log) { $log->info(file_put_contents('a', 'b')); }
            static function open() { return new \PDO(eval('1;')); }
        }
        --- src/Web/Page.php
        <?php
        namespace Shop\Web;
        use Shop\Store\Disk;
        function show() {
            Disk::open();
            (new Disk)->save(null);
        }
        function stop() { $db = new \mysqli(); $db->query(`ls`); exit(1); }
        function hook() { add_action('init', 'stop'); }
        ",
    );
    repo.assert_offences(&[
        (".", r"--never-imports 'Psr\Log'", &["src/Store/Disk.php:3"]),
        (".", r"--never-imports 'Psr\Cache'", &[]),
        ("src/Web", r"--never-imports 'Shop\Store\*'", &["src/Web/Page.php:3"]),
        ("src/Web", r"--never-imports 'src\Store'", &["src/Web/Page.php:3"]),
        ("src/Store", "--never-calls eval", &["src/Store/Disk.php:6"]),
        ("src/Store", r"--never-calls '\PDO'", &["src/Store/Disk.php:6"]),
        ("src/Store", r"--never-calls 'Psr\Log\LoggerInterface::info'", &["src/Store/Disk.php:5"]),
        ("src/Web", r"--never-calls 'Shop\Store\Disk::open'", &["src/Web/Page.php:5"]),
        ("src/Web", "--never-calls file_put_contents", &["src/Web/Page.php:6"]),
        ("stop", "--never-calls mysqli::query", &["src/Web/Page.php:8"]),
        ("stop", "--never-calls shell_exec", &["src/Web/Page.php:8"]),
        ("hook", "--never-calls exit", &["src/Web/Page.php:9"]),
        ("'Disk->save'", "--only-called-by src/Store", &["src/Web/Page.php:6"]),
        ("Disk::save", "--must-call file_put_contents", &[]),
    ]);
}

#[test]
fn checks_know_constants_and_required_files() {
    let repo = Repo::new(
        r#"
        --- lib/shop/disk.rb
        require "net/http"
        module Shop
          class Disk
            def save = File.write("a", "b")
            def self.open = system("ls")
          end
        end
        --- lib/web.rb
        require "shop/disk"
        def show
          Shop::Disk.open
          Shop::Disk.new.save
          Rails.cache.fetch(binding.pry)
        end
        "#,
    );
    repo.assert_offences(&[
        (".", "--never-imports net/http", &["lib/shop/disk.rb:1"]),
        ("lib/web.rb", "--never-imports lib/shop", &["lib/web.rb:1"]),
        ("lib/shop", "--never-calls system", &["lib/shop/disk.rb:5"]),
        ("lib/shop", "--never-calls File.read", &[]),
        ("lib/web.rb", "--never-calls Shop::Disk.open", &["lib/web.rb:3"]),
        ("lib/web.rb", "--never-calls File.write", &["lib/web.rb:4"]),
        ("lib/web.rb", "--never-calls Rails.cache.fetch", &["lib/web.rb:5"]),
        ("lib/web.rb", "--never-calls binding.pry", &["lib/web.rb:5"]),
        ("Shop::Disk.save", "--only-called-by lib/shop", &["lib/web.rb:4"]),
    ]);
}
