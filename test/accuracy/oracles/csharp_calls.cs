// Prints what Roslyn says each call in a project means. `build.py` describes the rows.
//
// All files are compiled together against the runtime's own libraries, with no symbols defined. A
// call is left out if it does not bind, if an argument has no type, or if it invokes a delegate.

using System;
using System.IO;
using System.Linq;
using System.Text.Json.Nodes;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

string root = Path.GetFullPath(args[0]);
var trees = Directory.EnumerateFiles(root, "*.cs", SearchOption.AllDirectories).Order(StringComparer.Ordinal)
    .Select(file => CSharpSyntaxTree.ParseText(File.ReadAllText(file), path: Path.GetRelativePath(root, file)))
    .ToList();
var libraries = Directory.EnumerateFiles(Path.GetDirectoryName(typeof(object).Assembly.Location)!, "*.dll")
    .Select(file => MetadataReference.CreateFromFile(file));
var options = new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true);
var compilation = CSharpCompilation.Create("corpus", trees, libraries, options);

foreach (var tree in trees)
{
    var model = compilation.GetSemanticModel(tree);
    foreach (var node in tree.GetRoot().DescendantNodes())
    {
        (SyntaxNode? callee, ArgumentListSyntax? arguments) = node switch
        {
            InvocationExpressionSyntax call => (call.Expression, call.ArgumentList),
            ObjectCreationExpressionSyntax creation => (creation.Type, creation.ArgumentList),
            ConstructorInitializerSyntax initializer => (initializer, initializer.ArgumentList),
            _ => ((SyntaxNode?)null, (ArgumentListSyntax?)null),
        };
        if (Name(callee) is not { } name) continue;
        bool isTyped = arguments?.Arguments.All(each => model.GetTypeInfo(each.Expression).Type is not IErrorTypeSymbol) ?? true;
        var method = isTyped ? model.GetSymbolInfo(node).Symbol as IMethodSymbol : null;
        Console.WriteLine(new JsonObject
        {
            ["file"] = tree.FilePath,
            ["line"] = Line(name.GetLocation()),
            ["name"] = name.Text,
            ["shape"] = callee is SimpleNameSyntax or ConstructorInitializerSyntax ? "plain" : "member",
            ["targets"] = Targets(method, node is ObjectCreationExpressionSyntax),
        }.ToJsonString());
    }
}

static SyntaxToken? Name(SyntaxNode? callee) => callee switch
{
    SimpleNameSyntax simple => simple.Identifier,
    MemberAccessExpressionSyntax access => access.Name.Identifier,
    MemberBindingExpressionSyntax binding => binding.Name.Identifier,
    QualifiedNameSyntax qualified => qualified.Right.Identifier,
    ConstructorInitializerSyntax initializer => initializer.ThisOrBaseKeyword,
    _ => null,
};

// For `new`, the target is the class, and its constructor is accepted too.
static JsonNode? Targets(IMethodSymbol? method, bool isCreation)
{
    if (method is null || method.MethodKind == MethodKind.DelegateInvoke) return null;
    if (!method.ContainingType.Locations.Any(place => place.IsInSource)) return "external";
    var declared = (method.ReducedFrom ?? method).OriginalDefinition;
    ISymbol?[] accepted =
    [
        declared.IsImplicitlyDeclared ? null : declared,
        declared.PartialImplementationPart,
        isCreation ? method.ContainingType : null,
    ];
    var places = accepted.SelectMany(symbol => symbol?.Locations ?? []).Where(place => place.IsInSource);
    JsonNode[] rows = [.. places.Select(place => new JsonArray(place.SourceTree!.FilePath, Line(place)))];
    return rows.Length > 0 ? new JsonArray(rows) : null;
}

static int Line(Location place) => place.GetLineSpan().StartLinePosition.Line + 1;
