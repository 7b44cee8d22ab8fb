// Prints what javac says each call in a project means. `build.py` describes the rows.
//
// Usage: java JavaCalls.java ROOT
//
// The project's libraries are not on the class path. A call is left out if javac reports an error
// for its callee or cannot type one of its arguments, since it then guesses at the overload.

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.tools.*;

public class JavaCalls extends TreePathScanner<Void, Void> {
  private final Path root;
  private final Trees trees;
  private final Map<CompilationUnitTree, String> texts = new HashMap<>();
  private final Map<Element, String> places = new HashMap<>();

  JavaCalls(Path root, Trees trees) {
    this.root = root;
    this.trees = trees;
  }

  public static void main(String[] arguments) throws IOException {
    Path root = Path.of(arguments[0]).toRealPath();
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    var manager = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    List<Path> files;
    try (Stream<Path> all = Files.walk(root)) {
      files = all.filter(JavaCalls::isSource).sorted().toList();
    }
    var options = List.of("-proc:none", "-Xmaxerrs", "1000000", "--should-stop=ifError=FLOW");
    var sources = manager.getJavaFileObjectsFromPaths(files);
    var task = (JavacTask) compiler.getTask(null, manager, error -> {}, options, null, sources);
    var units = task.parse();
    task.analyze();
    var oracle = new JavaCalls(root, Trees.instance(task));
    units.forEach(oracle::placeDeclarations);
    units.forEach(unit -> oracle.scan(unit, null));
  }

  private static boolean isSource(Path file) {
    return file.toString().endsWith(".java") && !file.endsWith("module-info.java");
  }

  /** Records the line of each declaration's name. What the compiler generates has none. */
  private void placeDeclarations(CompilationUnitTree unit) {
    new TreePathScanner<Void, Void>() {
      @Override
      public Void visitClass(ClassTree tree, Void unused) {
        place(tree, tree.getSimpleName(), tree.getModifiers(), "\\b");
        return super.visitClass(tree, null);
      }

      @Override
      public Void visitMethod(MethodTree tree, Void unused) {
        Element method = trees.getElement(getCurrentPath());
        if (method != null) {
          boolean isConstructor = method.getKind() == ElementKind.CONSTRUCTOR;
          Name name = (isConstructor ? method.getEnclosingElement() : method).getSimpleName();
          place(tree, name, tree.getModifiers(), "\\s*[({]");
        }
        return super.visitMethod(tree, null);
      }

      private void place(Tree tree, Name name, Tree modifiers, String follower) {
        if (name.isEmpty() || end(unit, tree) < 0) return;
        long from = Math.max(end(unit, modifiers), start(unit, tree));
        String word = "(?<![\\w$])" + Pattern.quote(name.toString()) + follower;
        Matcher found = Pattern.compile(word).matcher(text(unit));
        if (found.find((int) from)) {
          long line = unit.getLineMap().getLineNumber(found.start());
          places.put(trees.getElement(getCurrentPath()), "[\"%s\",%d]".formatted(file(unit), line));
        }
      }
    }.scan(unit, null);
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
    Element method = trees.getElement(child(call.getMethodSelect()));
    boolean isSound = isTyped(call.getMethodSelect()) && areTyped(call.getArguments());
    print(call.getMethodSelect(), isSound && method instanceof ExecutableElement ? targets(method) : null);
    return super.visitMethodInvocation(call, null);
  }

  /** The target is the class, and its constructor is accepted too. */
  @Override
  public Void visitNewClass(NewClassTree call, Void unused) {
    Tree name = call.getIdentifier();
    if (name instanceof ParameterizedTypeTree generic) name = generic.getType();
    if (name instanceof AnnotatedTypeTree annotated) name = annotated.getUnderlyingType();
    Element type = trees.getElement(child(name));
    boolean isSound = type != null && type.asType().getKind() != TypeKind.ERROR;
    print(name, isSound ? targets(type, trees.getElement(getCurrentPath())) : null);
    return super.visitNewClass(call, null);
  }

  private String targets(Element... accepted) {
    var found = Arrays.stream(accepted).map(places::get).filter(Objects::nonNull).distinct().toList();
    if (!found.isEmpty()) return "[" + String.join(",", found) + "]";
    boolean isGenerated = places.containsKey(accepted[0].getEnclosingElement());
    return isGenerated ? null : "\"external\"";
  }

  private void print(Tree callee, String targets) {
    CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
    boolean isMember = callee instanceof MemberSelectTree;
    String name = isMember ? ((MemberSelectTree) callee).getIdentifier().toString() : callee.toString();
    long offset = end(unit, callee) - name.length();
    // An implicit `super()`, or the creation of an enum's constant, is not in the text.
    if (offset < 0 || !text(unit).startsWith(name, (int) offset)) return;
    System.out.printf(
        "{\"file\":\"%s\",\"line\":%d,\"name\":\"%s\",\"shape\":\"%s\",\"targets\":%s}%n",
        file(unit), unit.getLineMap().getLineNumber(offset), name, isMember ? "member" : "plain", targets);
  }

  private boolean areTyped(List<? extends Tree> arguments) {
    return arguments.stream().allMatch(this::isTyped);
  }

  private boolean isTyped(Tree tree) {
    TypeMirror type = trees.getTypeMirror(child(tree));
    return type != null && type.getKind() != TypeKind.ERROR;
  }

  private TreePath child(Tree tree) {
    return new TreePath(getCurrentPath(), tree);
  }

  private long start(CompilationUnitTree unit, Tree tree) {
    return trees.getSourcePositions().getStartPosition(unit, tree);
  }

  private long end(CompilationUnitTree unit, Tree tree) {
    return trees.getSourcePositions().getEndPosition(unit, tree);
  }

  private Path file(CompilationUnitTree unit) {
    return root.relativize(Path.of(unit.getSourceFile().toUri()));
  }

  private String text(CompilationUnitTree unit) {
    return texts.computeIfAbsent(unit, JavaCalls::read);
  }

  private static String read(CompilationUnitTree unit) {
    try {
      return unit.getSourceFile().getCharContent(true).toString();
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
