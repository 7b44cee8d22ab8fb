// TypeScript oracle: resolves every callee with the compiler's type checker.
//
// Usage: node typescript_calls.cjs ROOT   (build.py describes the output)

const path = require("node:path");

// By path, because a bare name would find this repository's own node_modules first.
const ts = require(`${process.env.PINNED_MODULES}/typescript`);

const root = path.resolve(process.argv[2]);
const packageName = require(path.join(root, "package.json")).name;
const files = ts.sys.readDirectory(root, [".ts", ".tsx", ".mts", ".cts"], ["**/node_modules"]);
const workspace = new Set(files);
const program = ts.createProgram(files, compilerOptions());
const checker = program.getTypeChecker();

/** The project's own options where it ships a tsconfig.json, otherwise modern defaults. */
function compilerOptions() {
  const defaults = { strict: true, target: "esnext", module: "preserve" };
  const { config } = ts.readConfigFile(path.join(root, "tsconfig.json"), ts.sys.readFile);
  const json = config.compilerOptions ? config : { compilerOptions: defaults };
  return { ...ts.parseJsonConfigFileContent(json, ts.sys, root).options, types: [] };
}

function location(node) {
  const source = node.getSourceFile();
  const file = path.relative(root, source.fileName).replaceAll(path.sep, "/");
  return [file, source.getLineAndCharacterOfPosition(node.getStart()).line + 1];
}

/** Whether an identifier is imported from a dependency that is not installed. */
function isMissingDependency(node) {
  const declaration = ts.isIdentifier(node) && checker.getSymbolAtLocation(node)?.declarations?.[0];
  const from = declaration && ts.findAncestor(declaration, ts.isImportDeclaration)?.moduleSpecifier;
  if (!from || checker.getSymbolAtLocation(from)) return false;
  return !/^[.#]/.test(from.text) && !`${from.text}/`.startsWith(`${packageName}/`);
}

/** Declarations that can share a callee's symbol without being what is called. */
function isTypeOnly(node) {
  return (
    ts.isInterfaceDeclaration(node) ||
    ts.isTypeAliasDeclaration(node) ||
    ts.isModuleDeclaration(node)
  );
}

function isModuleConstant(node) {
  if (!ts.isVariableDeclaration(node) || !(node.parent.flags & ts.NodeFlags.Const)) return false;
  const scope = node.parent.parent.parent;
  return ts.isSourceFile(scope) || ts.isModuleBlock(scope);
}

/** The accepted locations of a declaration, or null if it only holds a function value. */
function accepted(node) {
  if (!node.name) return null;
  if (ts.isClassLike(node)) {
    const keyword = (member) =>
      member.getChildren().find((token) => token.kind === ts.SyntaxKind.ConstructorKeyword);
    const constructors = node.members.filter(ts.isConstructorDeclaration).map(keyword);
    return [node.name, ...constructors].map(location);
  }
  const declaresFunction =
    ts.isFunctionDeclaration(node) ||
    ts.isMethodDeclaration(node) ||
    ts.isMethodSignature(node) ||
    ((isModuleConstant(node) || ts.isPropertyDeclaration(node)) &&
      ts.isFunctionLike(node.initializer));
  return declaresFunction ? [location(node.name)] : null;
}

/** Certain only if all declarations are external, or all are workspace callables. */
function resolve(name, receiver) {
  if (isMissingDependency(receiver ?? name)) return "external";
  let symbol = checker.getSymbolAtLocation(name);
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  const declarations = (symbol?.declarations ?? []).filter((node) => !isTypeOnly(node));
  if (declarations.length === 0) return null;
  const inside = declarations.filter((node) => workspace.has(node.getSourceFile().fileName));
  if (inside.length === 0) return "external";
  const targets = inside.map(accepted);
  return inside.length === declarations.length && targets.every(Boolean) ? targets.flat() : null;
}

function visit(node) {
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
    const callee = node.expression;
    const member = ts.isPropertyAccessExpression(callee);
    if (member || ts.isIdentifier(callee)) {
      const name = member ? callee.name : callee;
      const [file, line] = location(name);
      const shape = member ? "member" : "plain";
      const targets = resolve(name, member ? callee.expression : undefined);
      console.log(JSON.stringify({ file, line, name: name.text, shape, targets }));
    }
  }
  ts.forEachChild(node, visit);
}

for (const file of files) visit(program.getSourceFile(file));
