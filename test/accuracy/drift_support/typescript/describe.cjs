// Reads {path: source} as JSON and lists each file's functions and edit sites,
// in the form that tree.py reads. Files that do not parse are left out.
const { createHash } = require("node:crypto");
const { json } = require("node:stream/consumers");

// By path, because a bare name would find this repository's own node_modules first.
const ts = require(`${process.env.PINNED_MODULES}/typescript`);

const { SyntaxKind } = ts;

function walk(node, visit) {
  visit(node);
  ts.forEachChild(node, (child) => walk(child, visit));
}

/** Hashes a syntax tree without what formatters add and remove. */
function digest(root) {
  const shape = (node) => {
    if (ts.isParenthesizedExpression(node)) return shape(node.expression);
    if (ts.isParenthesizedTypeNode(node)) return shape(node.type);
    if (ts.isUnionTypeNode(node) && node.types.length === 1) return shape(node.types[0]);
    if (ts.isEmptyStatement(node) || ts.isSemicolonClassElement(node)) return "";
    if (ts.isJsxText(node)) return node.text.trim().replace(/\s+/g, " ");
    const detail = node.text ?? node.operator ?? node.flags & ts.NodeFlags.BlockScoped;
    let children = "";
    ts.forEachChild(node, (child) => {
      children += shape(child);
    });
    return `(${node.kind} ${JSON.stringify(detail)}${children})`;
  };
  return createHash("sha256").update(shape(root)).digest("hex");
}

/** Returns the parts of the named function that a node declares, if it declares one. */
function declaredFunction(node) {
  const holder = ts.isVariableStatement(node) ? soleDeclaration(node) : node;
  let fn;
  if (ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node) || ts.isAccessor(node)) {
    fn = node;
  } else if (ts.isConstructorDeclaration(node)) {
    const name = node.getChildren().find((child) => child.getText() === "constructor");
    return node.body && name && { name, body: node.body };
  } else if (ts.isVariableStatement(node) || ts.isPropertyDeclaration(node)) {
    const value = holder?.initializer;
    if (value && (ts.isArrowFunction(value) || ts.isFunctionExpression(value))) fn = value;
  }
  return (
    fn?.body && holder.name && ts.isMemberName(holder.name) && { name: holder.name, body: fn.body }
  );
}

function soleDeclaration({ declarationList: { declarations } }) {
  return declarations.length === 1 ? declarations[0] : undefined;
}

function ancestors(node) {
  return node.parent ? [...ancestors(node.parent), node.parent] : [];
}

function symbol(node, { name, body }, span) {
  const isMember = !ts.isStatement(node);
  const ownName = name.getText();
  const selfCalls = [];
  let statements = 0;
  walk(body, (child) => {
    statements += child.statements?.length ?? 0;
    if (
      ts.isCallExpression(child) &&
      child.expression.getText() === (isMember ? `this.${ownName}` : ownName)
    ) {
      selfCalls.push(span(child.expression.name ?? child.expression));
    }
  });
  const scopes = ancestors(node);
  const scopeNames = scopes.filter((scope) => scope.name).map((scope) => scope.name.text);
  const isSignature = (other) =>
    other.kind === node.kind && !other.body && other.name?.text === node.name?.text;
  const allows = ["delete"];
  if (!ts.isConstructorDeclaration(node)) allows.push("rename");
  if (ts.isSourceFile(node.parent)) allows.push("move");
  return {
    name: [...scopeNames, ownName].join("."),
    span: span(node),
    doc_start: span(node.jsDoc?.at(-1) ?? node)[0],
    name_span: span(name),
    self_calls: selfCalls,
    digest: digest(node),
    body_digest: digest(body),
    statements,
    local: scopes.some((scope) => ts.isBlock(scope) || ts.isExpression(scope)),
    overloaded: Boolean(
      node.body && (node.parent.members ?? node.parent.statements)?.some(isSignature),
    ),
    allows,
  };
}

function* sites(node) {
  if (ts.isBinaryExpression(node)) yield ["operator", [node.left, node.right]];
  if (
    [SyntaxKind.NumericLiteral, SyntaxKind.TrueKeyword, SyntaxKind.FalseKeyword].includes(node.kind)
  ) {
    yield ["literal", [node]];
  }
  if (ts.isStringLiteral(node) || ts.isTemplateLiteral(node)) yield ["string", [node]];
  if (ts.isDecorator(node)) yield ["decorator", [node]];
  if (node.arguments?.length > 1) yield ["argument", node.arguments.slice(-2)];
  if (node.parameters?.length > 1) yield ["parameter", node.parameters.slice(-2)];
  for (let i = 1; i < node.statements?.length; i++)
    yield ["statements", node.statements.slice(i - 1, i + 1)];
}

/** Maps each UTF-16 index of the text to its UTF-8 offset. */
function byteOffsets(text) {
  const offsets = new Uint32Array(text.length + 1);
  let index = 0;
  for (const character of text) {
    offsets[index + character.length] = offsets[index] + Buffer.byteLength(character);
    index += character.length;
  }
  return offsets;
}

function describe(path, text) {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  if (file.parseDiagnostics.length > 0) return undefined;
  const offsets = byteOffsets(text);
  const span = (node) => [offsets[node.getStart(file)], offsets[node.end]];
  const result = { symbols: [], sites: [] };
  walk(file, (node) => {
    const parts = declaredFunction(node);
    if (parts) result.symbols.push(symbol(node, parts, span));
    for (const [kind, nodes] of sites(node)) result.sites.push([kind, nodes.map(span)]);
  });
  return result;
}

json(process.stdin).then((sources) => {
  const results = Object.entries(sources).map(([path, text]) => [path, describe(path, text)]);
  process.stdout.write(JSON.stringify(Object.fromEntries(results)));
});
