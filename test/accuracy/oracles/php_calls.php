<?php

// Prints the calls that a project makes: php_calls.php ROOT STATEMENT...
//
// PHP-Parser and reflection give the targets of `new`, of functions and of `Name::method()`.
// A call on an object has no static answer, so the statements are run at ROOT under Xdebug's trace.
// Its targets are the methods that it was seen to run, and all that those override or implement.
// Such sites that never ran are left out.

declare(strict_types=1);

use PhpParser\Node;
use PhpParser\Node\Expr;

require 'PhpParser/autoload.php';

define('ROOT', realpath($argv[1]) . '/');

/** @return array<string, list<Node>> every node, by file */
function parse_project(): array
{
    $lexer = new PhpParser\Lexer\Emulative();
    $parser = (new PhpParser\ParserFactory())->create(PhpParser\ParserFactory::ONLY_PHP7, $lexer);
    $nodes = [];
    $files = new RecursiveIteratorIterator(new RecursiveDirectoryIterator(ROOT));
    foreach (new RegexIterator($files, '/\.php$/') as $path => $_) {
        $traverser = new PhpParser\NodeTraverser();
        $traverser->addVisitor(new PhpParser\NodeVisitor\NameResolver(null, ['preserveOriginalNames' => true]));
        $tree = $traverser->traverse($parser->parse(file_get_contents($path)));
        $nodes[$path] = (new PhpParser\NodeFinder())->find($tree, fn (): bool => true);
    }
    return $nodes;
}

/** @return array<string, array<string, string>> the classes whose method ran, by `path:line:method` */
function trace(string $statements): array
{
    ini_set('xdebug.use_compression', '0');
    $file = xdebug_start_trace(tempnam(sys_get_temp_dir(), 'trace'), XDEBUG_TRACE_COMPUTERIZED | XDEBUG_TRACE_NAKED_FILENAME);
    ob_start();
    (static fn () => eval($statements))();
    ob_end_clean();
    xdebug_stop_trace();
    $seen = [];
    for ($lines = fopen($file, 'r'); $line = fgets($lines);) {
        $fields = explode("\t", rtrim($line));
        if (count($fields) > 9 && preg_match('/^(.+)(?:->|::)(\w+)$/', $fields[5], $called)) {
            $seen["$fields[8]:$fields[9]:" . strtolower($called[2])][$called[1]] = $called[1];
        }
    }
    unlink($file);
    return $seen;
}

/** @return ?array{string, int} the line of its name, if it is declared in the project */
function place(ReflectionClass|ReflectionFunctionAbstract $declared): ?array
{
    foreach (NODES[$declared->getFileName()] ?? [] as $node) {
        $is_declaration = $declared instanceof ReflectionClass ? $node instanceof Node\Stmt\ClassLike : $node instanceof Node\FunctionLike;
        if ($is_declaration && isset($node->name) && $node->getEndLine() === $declared->getEndLine()) {
            return [substr($declared->getFileName(), strlen(ROOT)), $node->name->getStartLine()];
        }
    }
    return null;
}

function is_loadable(string $class): bool
{
    try {
        return class_exists($class) || interface_exists($class) || trait_exists($class);
    } catch (Error) {
        return false; // Its base is in a library that is not installed.
    }
}

/** @return list<ReflectionMethod> */
function with_overridden(string $class, string $method): array
{
    $holders = [$class, ...class_parents($class), ...class_implements($class)];
    $holders = array_filter($holders, fn (string $each): bool => method_exists($each, $method));
    return array_map(fn (string $each) => new ReflectionMethod($each, $method), array_values($holders));
}

/** @return list<ReflectionClass|ReflectionFunctionAbstract> none if that is not known */
function declarations(Expr $call, string $path, Node $name): array
{
    $class = $call->class ?? null;
    if ($call instanceof Expr\FuncCall) {
        $names = [(string) $name->getAttribute('namespacedName'), (string) $name];
        return array_map(fn (string $each) => new ReflectionFunction($each), array_slice(array_filter($names, 'function_exists'), 0, 1));
    } elseif ($call instanceof Expr\New_) {
        return $name->isSpecialClassName() || !is_loadable("$name") ? [] : [new ReflectionClass("$name")];
    } elseif ($class instanceof Node\Name\FullyQualified) {
        return is_loadable("$class") && method_exists("$class", "$name") ? [new ReflectionMethod("$class", "$name")] : [];
    }
    $seen = SEEN["$path:{$name->getStartLine()}:{$name->toLowerString()}"] ?? [];
    if (array_filter($seen, fn (string $each): bool => !is_loadable($each))) {
        return [];
    }
    return array_merge(...array_map(fn (string $each): array => with_overridden($each, "$name"), array_values($seen)));
}

chdir(ROOT);
define('SEEN', trace(implode("\n", array_slice($argv, 2))));
define('NODES', parse_project());

foreach (NODES as $path => $nodes) {
    foreach ($nodes as $call) {
        $name = $call instanceof Expr\New_ ? $call->class : $call->name ?? null;
        if (!$call instanceof Expr\CallLike || !($name instanceof Node\Name || $name instanceof Node\Identifier)) {
            continue;
        }
        $declared = declarations($call, $path, $name);
        $places = array_values(array_filter(array_map('place', $declared)));
        $written = $name instanceof Node\Name ? $name->getAttribute('originalName', $name)->getLast() : "$name";
        echo json_encode([
            'file' => substr($path, strlen(ROOT)),
            'line' => $name->getStartLine(),
            'name' => $written,
            'shape' => $name instanceof Node\Name ? 'plain' : 'member',
            'targets' => $declared ? ($places ?: 'external') : null,
        ]), "\n";
    }
}
