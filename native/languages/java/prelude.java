// Just enough of the standard library to follow a project's own types through it, and to tell
// overloads apart. A member that is missing here is still known to be a library's. A type here must
// list all its bases, since it is taken to have no others.

class Object {
  String toString();
  boolean equals(Object other);
  int hashCode();
  Class<?> getClass();
  Object clone();
  void notify();
  void notifyAll();
  void wait();
}

// Primitives. Widening is written as inheritance, and boxing as a conversion.

final class __boolean {
  Object __convert();
  Boolean __convert();
  boolean __combine(boolean other);
}
final class __double {
  Object __convert();
  Double __convert();
  double __promote();
  double __combine(double other);
  String __combine(String other);
}
final class __float extends __double {
  Object __convert();
  Float __convert();
  float __promote();
  float __combine(float other);
}
final class __long extends __float {
  Object __convert();
  Long __convert();
  long __promote();
  long __combine(long other);
}
final class __int extends __long {
  Object __convert();
  Integer __convert();
  int __promote();
  int __combine(int other);
}
final class __char extends __int { Object __convert(); Character __convert(); }
final class __short extends __int { Object __convert(); Short __convert(); }
final class __byte extends __short { Object __convert(); Byte __convert(); }

class Number implements Serializable {
  int intValue();
  long longValue();
  float floatValue();
  double doubleValue();
}
final class Boolean implements Serializable, Comparable<Boolean> {
  static Boolean TRUE, FALSE;
  boolean __convert();
  boolean booleanValue();
  static Boolean valueOf(Object value);
  static boolean parseBoolean(String text);
}
final class Character implements Serializable, Comparable<Character> {
  static char MIN_VALUE, MAX_VALUE;
  char __convert();
  char charValue();
  static Character valueOf(char value);
}
final class Byte extends Number implements Comparable<Byte> { byte __convert(); }
final class Short extends Number implements Comparable<Short> { short __convert(); }
final class Integer extends Number implements Comparable<Integer> {
  static int MIN_VALUE, MAX_VALUE;
  int __convert();
  static Integer valueOf(Object... value);
  static int parseInt(Object... text);
  static String toString(int value);
  static String toHexString(int value);
}
final class Long extends Number implements Comparable<Long> {
  static long MIN_VALUE, MAX_VALUE;
  long __convert();
  static Long valueOf(Object... value);
  static long parseLong(Object... text);
  static String toString(long value);
}
final class Float extends Number implements Comparable<Float> {
  static float MIN_VALUE, MAX_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY;
  float __convert();
  static Float valueOf(Object value);
  static float parseFloat(String text);
}
final class Double extends Number implements Comparable<Double> {
  static double MIN_VALUE, MAX_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY;
  double __convert();
  static Double valueOf(Object value);
  static double parseDouble(String text);
  static String toString(double value);
}
class BigInteger extends Number implements Comparable<BigInteger> {}
class BigDecimal extends Number implements Comparable<BigDecimal> {}

class System { static String getProperty(String... key); static String getenv(String name); static String lineSeparator(); }

class Runtime { static Runtime getRuntime(); Object exec(Object... command); void exit(int status); void halt(int status); }

class Math {
  static int min(int a, int b);
  static long min(long a, long b);
  static double min(double a, double b);
  static int max(int a, int b);
  static long max(long a, long b);
  static double max(double a, double b);
}

final class __Array<T> implements Serializable, Cloneable {
  int length;
  T __element();
  T[] clone();
  Iterator<T> iterator();
}
final class __Matrix<T> extends __Array<T[]> {}

interface Serializable {}
interface Cloneable {}
interface Comparable<T> { int compareTo(T other); }
interface AutoCloseable { void close(); }
interface Closeable extends AutoCloseable {}

final class Class<T> implements Serializable, Type, AnnotatedElement, GenericDeclaration {
  T cast(Object value);
  T newInstance();
  T[] getEnumConstants();
  String getName();
  String getSimpleName();
  Class<?> getSuperclass();
  Class<?> getComponentType();
  Constructor<T> getConstructor(Object... types);
  Constructor<T> getDeclaredConstructor(Object... types);
}
final class Constructor<T> extends Executable { T newInstance(Object... arguments); }
interface Type {}
interface AnnotatedElement { <A> A getAnnotation(Class<A> type); }
interface GenericDeclaration extends AnnotatedElement {}
final class Field extends AccessibleObject { String getName(); Class<?> getType(); Type getGenericType(); }
final class Method extends Executable { String getName(); Class<?> getReturnType(); }

class Enum<E> implements Serializable, Comparable<E> {
  static E[] values();
  static E valueOf(String name);
  String name();
  int ordinal();
}

class Throwable implements Serializable {
  String getMessage();
  String getLocalizedMessage();
  Throwable getCause();
}
class Error extends Throwable {}
class Exception extends Throwable {}
class RuntimeException extends Exception {}
class IOException extends Exception {}
class IllegalArgumentException extends RuntimeException {}
class IllegalStateException extends RuntimeException {}

// Text

interface CharSequence { int length(); char charAt(int index); }
interface Appendable { Appendable append(Object... text); }
final class String implements Serializable, CharSequence, Comparable<String> {
  String __combine(Object other);
  static String valueOf(Object... value);
  static String format(Object... parts);
  static String join(Object... parts);
  String substring(int... range);
  String trim();
  String strip();
  String intern();
  String concat(String other);
  String repeat(int count);
  String replace(Object from, Object to);
  String replaceAll(String from, String to);
  String replaceFirst(String from, String to);
  String toLowerCase(Object... locale);
  String toUpperCase(Object... locale);
  String[] split(Object... pattern);
  char[] toCharArray();
  byte[] getBytes(Object... charset);
  int indexOf(Object... wanted);
  int lastIndexOf(Object... wanted);
  int codePointAt(int index);
  boolean isEmpty();
  boolean contains(Object part);
  boolean startsWith(Object... prefix);
  boolean endsWith(String suffix);
  boolean equalsIgnoreCase(String other);
}
final class StringBuilder implements Serializable, CharSequence, Appendable, Comparable<StringBuilder> {
  StringBuilder append(Object... text);
  String substring(int... range);
}
final class StringBuffer implements Serializable, CharSequence, Appendable, Comparable<StringBuffer> {
  StringBuffer append(Object... text);
}

// Functions

interface Runnable { void run(); }
interface Callable<V> { V call(); }
interface Supplier<T> { T get(); }
interface Consumer<T> { void accept(T value); }
interface BiConsumer<T, U> { void accept(T first, U second); }
interface Function<T, R> { R apply(T value); }
interface BiFunction<T, U, R> { R apply(T first, U second); }
interface UnaryOperator<T> extends Function<T, T> {}
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface Predicate<T> { boolean test(T value); }
interface BiPredicate<T, U> { boolean test(T first, U second); }
interface Comparator<T> {
  int compare(T first, T second);
  static <U> Comparator<U> comparing(Function<U, ?> key);
  static <U> Comparator<U> comparingInt(Function<U, ?> key);
  default Comparator<T> thenComparing(Function<T, ?> key);
  default Comparator<T> reversed();
}

// Collections

interface Iterator<E> { E next(); boolean hasNext(); }
interface ListIterator<E> extends Iterator<E> { E previous(); }
interface Enumeration<E> { E nextElement(); }
interface Iterable<T> { Iterator<T> iterator(); default void forEach(Consumer<T> action); }
interface Collection<E> extends Iterable<E> {
  int size();
  boolean isEmpty();
  boolean contains(Object element);
  boolean removeIf(Predicate<E> filter);
  Stream<E> stream();
  Stream<E> parallelStream();
  <T> T[] toArray(T[] array);
}
interface SequencedCollection<E> extends Collection<E> { E getFirst(); E getLast(); E removeFirst(); E removeLast(); }
interface List<E> extends SequencedCollection<E> {
  E get(int index);
  E set(int index, E element);
  E remove(int index);
  int indexOf(Object element);
  List<E> subList(int from, int to);
  ListIterator<E> listIterator(int... index);
  void sort(Comparator<E> order);
  static <T> List<T> of(T... elements);
  static <T> List<T> copyOf(Collection<T> elements);
}
interface Set<E> extends Collection<E> {
  static <T> Set<T> of(T... elements);
  static <T> Set<T> copyOf(Collection<T> elements);
}
interface SortedSet<E> extends Set<E>, SequencedCollection<E> { E first(); E last(); }
interface NavigableSet<E> extends SortedSet<E> { E floor(E key); E ceiling(E key); E pollFirst(); }
interface Queue<E> extends Collection<E> { E peek(); E poll(); E remove(); E element(); }
interface BlockingQueue<E> extends Queue<E> { E take(); }
interface Deque<E> extends Queue<E>, SequencedCollection<E> {
  E pop();
  E peekFirst();
  E peekLast();
  E pollFirst();
  E pollLast();
  Iterator<E> descendingIterator();
}
interface RandomAccess {}
class AbstractCollection<E> implements Collection<E> {}
class AbstractList<E> extends AbstractCollection<E> implements List<E> {}
class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {}
class ArrayList<E> extends AbstractList<E> implements RandomAccess, Cloneable, Serializable { ArrayList(Collection<E> all) {} }
class CopyOnWriteArrayList<E> implements List<E>, RandomAccess, Cloneable, Serializable {}
class LinkedList<E> extends AbstractList<E> implements Deque<E>, Cloneable, Serializable {}
class Vector<E> extends AbstractList<E> implements RandomAccess, Cloneable, Serializable {
  E elementAt(int index);
  E firstElement();
  E lastElement();
  Enumeration<E> elements();
}
class Stack<E> extends Vector<E> { E pop(); E peek(); E push(E element); }
class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E>, Cloneable, Serializable {}
class PriorityQueue<E> extends AbstractCollection<E> implements Queue<E>, Serializable {}
class ConcurrentLinkedQueue<E> extends AbstractCollection<E> implements Queue<E>, Serializable {}
class LinkedBlockingQueue<E> extends AbstractCollection<E> implements BlockingQueue<E>, Serializable {}
class HashSet<E> extends AbstractSet<E> implements Cloneable, Serializable { HashSet(Collection<E> all) {} }
class LinkedHashSet<E> extends HashSet<E> implements SequencedCollection<E> {}
class TreeSet<E> extends AbstractSet<E> implements NavigableSet<E>, Cloneable, Serializable {}
class EnumSet<E> extends AbstractSet<E> implements Cloneable, Serializable {}

interface __Entry<K, V> { K getKey(); V getValue(); }
interface Entry<K, V> extends Map.Entry<K, V> {}
interface Map<K, V> {
  interface Entry<A, B> extends __Entry<A, B> {}
  int size();
  V get(Object key);
  V getOrDefault(Object key, V otherwise);
  V put(K key, V value);
  V putIfAbsent(K key, V value);
  V remove(Object key);
  V computeIfAbsent(K key, Function<K, V> make);
  V computeIfPresent(K key, BiFunction<K, V, V> change);
  V compute(K key, BiFunction<K, V, V> change);
  V merge(K key, V value, BiFunction<V, V, V> join);
  Set<K> keySet();
  Collection<V> values();
  Set<Entry<K, V>> entrySet();
  void forEach(BiConsumer<K, V> action);
  static <A, B> Map<A, B> of(A key, B value, Object... more);
}
interface SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); }
interface NavigableMap<K, V> extends SortedMap<K, V> {
  Entry<K, V> firstEntry();
  Entry<K, V> lastEntry();
  Entry<K, V> floorEntry(K key);
  Entry<K, V> ceilingEntry(K key);
}
interface ConcurrentMap<K, V> extends Map<K, V> {}
class AbstractMap<K, V> implements Map<K, V> {}
class HashMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable { HashMap(Map<K, V> all) {} }
class LinkedHashMap<K, V> extends HashMap<K, V> {}
class TreeMap<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V>, Cloneable, Serializable {}
class EnumMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable {}
class IdentityHashMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable {}
class WeakHashMap<K, V> extends AbstractMap<K, V> {}
class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V>, Serializable {}
class Hashtable<K, V> extends Dictionary<K, V> implements Map<K, V>, Cloneable, Serializable {}

class Arrays {
  static <T> List<T> asList(T... elements);
  static <T> Stream<T> stream(T[] elements);
  static <T> T[] copyOf(T[] elements, int length);
  static <T> void sort(T[] elements, Comparator<T> order);
}
class Collections {
  static <T> List<T> emptyList();
  static <T> Set<T> emptySet();
  static <K, V> Map<K, V> emptyMap();
  static <T> List<T> singletonList(T element);
  static <T> Set<T> singleton(T element);
  static <T> List<T> unmodifiableList(List<T> elements);
  static <T> Set<T> unmodifiableSet(Set<T> elements);
  static <K, V> Map<K, V> unmodifiableMap(Map<K, V> entries);
  static <T> void sort(List<T> elements, Comparator<T> order);
}
class Objects {
  static <T> T requireNonNull(T value, Object... message);
  static <T> T requireNonNullElse(T value, T otherwise);
}

// Streams and boxes

interface Collector<T, A, R> {}
class Collectors {
  static <T> Collector<T, ?, List<T>> toList();
  static <T> Collector<T, ?, Set<T>> toSet();
  static <T, K, V> Collector<T, ?, Map<K, V>> toMap(Function<T, K> key, Function<T, V> value, Object... more);
  static <T, K> Collector<T, ?, Map<K, List<T>>> groupingBy(Function<T, K> key);
  static <T> Collector<T, ?, String> joining(Object... parts);
}
interface Stream<T> extends AutoCloseable {
  static <E> Stream<E> of(E... elements);
  static <E> Stream<E> concat(Stream<E> first, Stream<E> second);
  Stream<T> filter(Predicate<T> test);
  Stream<T> takeWhile(Predicate<T> test);
  Stream<T> peek(Consumer<T> action);
  Stream<T> sorted();
  Stream<T> sorted(Comparator<T> order);
  Stream<T> distinct();
  Stream<T> parallel();
  Stream<T> limit(long count);
  Stream<T> skip(long count);
  <R> Stream<R> map(Function<T, R> change);
  <R> Stream<R> flatMap(Function<T, Stream<R>> change);
  IntStream mapToInt(Function<T, ?> change);
  LongStream mapToLong(Function<T, ?> change);
  DoubleStream mapToDouble(Function<T, ?> change);
  void forEach(Consumer<T> action);
  void forEachOrdered(Consumer<T> action);
  boolean anyMatch(Predicate<T> test);
  boolean allMatch(Predicate<T> test);
  boolean noneMatch(Predicate<T> test);
  Optional<T> findFirst();
  Optional<T> findAny();
  Optional<T> min(Comparator<T> order);
  Optional<T> max(Comparator<T> order);
  Optional<T> reduce(BinaryOperator<T> join);
  T reduce(T first, BinaryOperator<T> join);
  <R> R collect(Collector<T, ?, R> collector);
  List<T> toList();
  Iterator<T> iterator();
}
final class Optional<T> {
  static <V> Optional<V> of(V value);
  static <V> Optional<V> ofNullable(V value);
  static <V> Optional<V> empty();
  T get();
  T orElse(T otherwise);
  T orElseGet(Supplier<T> otherwise);
  T orElseThrow(Object... error);
  Optional<T> filter(Predicate<T> test);
  Optional<T> or(Supplier<Optional<T>> otherwise);
  <R> Optional<R> map(Function<T, R> change);
  <R> Optional<R> flatMap(Function<T, Optional<R>> change);
  void ifPresent(Consumer<T> action);
  void ifPresentOrElse(Consumer<T> action, Runnable otherwise);
  Stream<T> stream();
}
interface Future<V> { V get(Object... timeout); }
interface CompletionStage<T> {
  <R> CompletableFuture<R> thenApply(Function<T, R> change);
  <R> CompletableFuture<R> thenCompose(Function<T, CompletionStage<R>> change);
  CompletableFuture<Void> thenAccept(Consumer<T> action);
  CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> action);
}
class CompletableFuture<T> implements Future<T>, CompletionStage<T> {
  static <V> CompletableFuture<V> supplyAsync(Supplier<V> make, Object... executor);
  static <V> CompletableFuture<V> completedFuture(V value);
  T join();
}
class ThreadLocal<T> { T get(); static <V> ThreadLocal<V> withInitial(Supplier<V> make); }
class AtomicReference<V> implements Serializable { V get(); V getAndSet(V value); V updateAndGet(UnaryOperator<V> change); }
class Reference<T> { T get(); }
class WeakReference<T> extends Reference<T> {}
class SoftReference<T> extends Reference<T> {}
final class ServiceLoader<S> implements Iterable<S> { static <T> ServiceLoader<T> load(Class<T> type, Object... loader); }
