// Just enough of the standard library to follow a project's own types through it, and to tell
// overloads apart. A member that is missing here is still known to be a library's. A type here must
// list all its bases, since it is taken to have no others.

class Object {
  public string ToString();
  public bool Equals(object other);
  public static bool Equals(object one, object other);
  public static bool ReferenceEquals(object one, object other);
  public int GetHashCode();
  public Type GetType();
  public object MemberwiseClone();
}

// Numbers. Widening is written as inheritance, and boxing as a conversion.

interface IComparable {}
interface IComparable<T> {}
interface IEquatable<T> {}
interface IConvertible {}
interface IFormattable {}
interface ICloneable {}
interface IDisposable { void Dispose(); }
class ValueType : IComparable, IConvertible, IFormattable {}
class Enum : ValueType { public bool HasFlag(Enum flag); }

struct Boolean : ValueType { object __convert(); bool __combine(bool other); }
struct Decimal : ValueType { object __convert(); decimal __promote(); decimal __combine(decimal other); }
struct Double : ValueType { object __convert(); double __promote(); double __combine(double other); }
struct Single : Double { object __convert(); float __promote(); float __combine(float other); }
struct Int64 : Single, Decimal {
  public static long MinValue, MaxValue;
  object __convert();
  long __promote();
  long __combine(long other);
}
struct UInt64 : Single, Decimal { object __convert(); ulong __promote(); ulong __combine(ulong other); }
struct IntPtr : Int64 { public static IntPtr Zero; public static int Size; object __convert(); IntPtr __combine(IntPtr other); }
struct UIntPtr : UInt64 { object __convert(); }
struct Int32 : IntPtr {
  public static int MinValue, MaxValue;
  public static int Parse(params object[] text);
  object __convert();
  int __promote();
  int __combine(int other);
}
struct UInt32 : Int64, UIntPtr { object __convert(); uint __promote(); uint __combine(uint other); }
struct Int16 : Int32 { object __convert(); }
struct UInt16 : Int32, UInt32 { object __convert(); }
struct SByte : Int16 { object __convert(); }
struct Byte : Int16, UInt16 { object __convert(); }
struct Char : UInt16 { object __convert(); }
struct DateTime : ValueType { public static DateTime Now, UtcNow, Today, MinValue, MaxValue; object __convert(); }
struct DateTimeOffset : ValueType {
  public static DateTimeOffset Now, UtcNow;
  object __convert();
  public static implicit operator DateTimeOffset(DateTime time);
}
struct DateOnly : ValueType { object __convert(); }
struct TimeOnly : ValueType { object __convert(); }
struct TimeSpan : ValueType { public static TimeSpan Zero; object __convert(); }
struct Guid : ValueType { public static Guid Empty; public static Guid NewGuid(); object __convert(); }
struct Nullable<T> {
  public T Value;
  public bool HasValue;
  public T GetValueOrDefault(params object[] otherwise);
  public static implicit operator Nullable<T>(T value);
}

sealed class String : IEnumerable<char>, IComparable, IComparable<string>, IEquatable<string>, IConvertible, ICloneable {
  public static string Empty;
  public int Length;
  public char this[int index] { get; }
  string __combine(object other);
  public static string Format(params object[] parts);
  public static string Join(params object[] parts);
  public static string Concat(params object[] parts);
  public static bool IsNullOrEmpty(string text);
  public string Substring(params int[] range);
  public string Trim(params char[] characters);
  public string TrimStart(params char[] characters);
  public string TrimEnd(params char[] characters);
  public string Replace(params object[] parts);
  public string ToLower(params object[] culture);
  public string ToUpper(params object[] culture);
  public string ToLowerInvariant();
  public string ToUpperInvariant();
  public string[] Split(params object[] separators);
  public char[] ToCharArray();
  public int IndexOf(params object[] wanted);
}
sealed class StringBuilder { public StringBuilder Append(params object[] parts); }
class Type : MemberInfo, IReflect { public string Name, FullName, Namespace; public Type BaseType; }
class Exception : ISerializable { public string Message, StackTrace; public Exception InnerException; }

// Functions

delegate void Action();
delegate void Action<A>(A a);
delegate void Action<A, B>(A a, B b);
delegate void Action<A, B, C>(A a, B b, C c);
delegate R Func<R>();
delegate R Func<A, R>(A a);
delegate R Func<A, B, R>(A a, B b);
delegate R Func<A, B, C, R>(A a, B b, C c);
delegate bool Predicate<T>(T value);
delegate int Comparison<T>(T one, T other);
delegate void EventHandler<T>(object sender, T arguments);

class Lazy<T> { public T Value; }
class ThreadLocal<T> : IDisposable { public T Value; }
sealed class AsyncLocal<T> { public T Value; }
class Task : IAsyncResult, IDisposable {
  public static Task<T> FromResult<T>(T value);
  public static Task<T> Run<T>(Func<T> work);
}
class Task<T> : Task { public T Result; T __result(); public Task<T> ConfigureAwait(bool keepsContext); }
struct ValueTask<T> { public T Result; T __result(); public Task<T> ConfigureAwait(bool keepsContext); public Task<T> AsTask(); }

// Collections. LINQ's extension methods are written as members.

interface IEnumerator {}
interface IEnumerator<T> : IEnumerator, IDisposable { T Current { get; } T __current(); }
interface IAsyncEnumerable<T> { IEnumerator<T> GetEnumerator(); }
interface IEnumerable { IEnumerable<R> Cast<R>(); IEnumerable<R> OfType<R>(); }
interface ICollection : IEnumerable { int Count { get; } }
interface IList : ICollection {}
interface IDictionary : ICollection {}
interface IEnumerable<T> : IEnumerable {
  IEnumerator<T> GetEnumerator();
  IEnumerable<T> Where(Func<T, bool> test);
  IEnumerable<T> TakeWhile(Func<T, bool> test);
  IEnumerable<T> SkipWhile(Func<T, bool> test);
  IEnumerable<R> Select<R>(Func<T, R> change);
  IEnumerable<R> Select<R>(Func<T, int, R> change);
  IEnumerable<R> SelectMany<R>(Func<T, IEnumerable<R>> change);
  IEnumerable<IGrouping<K, T>> GroupBy<K>(Func<T, K> key);
  IOrderedEnumerable<T> OrderBy<K>(Func<T, K> key, object order = null);
  IOrderedEnumerable<T> OrderByDescending<K>(Func<T, K> key, object order = null);
  IEnumerable<T> Distinct();
  IEnumerable<T> Reverse();
  IEnumerable<T> AsEnumerable();
  IEnumerable<T> Skip(int count);
  IEnumerable<T> Take(int count);
  IEnumerable<T> Concat(IEnumerable<T> more);
  IEnumerable<T> Union(IEnumerable<T> more);
  IEnumerable<T> Except(IEnumerable<T> unwanted);
  T First(Func<T, bool> test = null);
  T FirstOrDefault(Func<T, bool> test = null);
  T Last(Func<T, bool> test = null);
  T LastOrDefault(Func<T, bool> test = null);
  T Single(Func<T, bool> test = null);
  T SingleOrDefault(Func<T, bool> test = null);
  T ElementAt(int index);
  bool Any(Func<T, bool> test = null);
  bool All(Func<T, bool> test);
  int Count(Func<T, bool> test = null);
  R Sum<R>(Func<T, R> amount);
  R Min<R>(Func<T, R> amount);
  R Max<R>(Func<T, R> amount);
  T[] ToArray();
  List<T> ToList();
  HashSet<T> ToHashSet();
  Dictionary<K, T> ToDictionary<K>(Func<T, K> key);
  Dictionary<K, V> ToDictionary<K, V>(Func<T, K> key, Func<T, V> value);
}
interface IOrderedEnumerable<T> : IEnumerable<T> {
  IOrderedEnumerable<T> ThenBy<K>(Func<T, K> key);
  IOrderedEnumerable<T> ThenByDescending<K>(Func<T, K> key);
}
interface IQueryable<T> : IEnumerable<T> {}
interface IGrouping<K, T> : IEnumerable<T> { K Key { get; } }
interface IReadOnlyCollection<T> : IEnumerable<T> { int Count { get; } }
interface IReadOnlyList<T> : IReadOnlyCollection<T> { T this[int index] { get; } }
interface ICollection<T> : IEnumerable<T> {
  int Count { get; }
  void Add(T element);
  bool Remove(T element);
  bool Contains(T element);
  void Clear();
}
interface IList<T> : ICollection<T> { T this[int index] { get; } int IndexOf(T element); }
interface ISet<T> : ICollection<T> {}
class Array : IList, ICloneable { public int Length; public static T[] Empty<T>(); }
sealed class __Array<T> : Array, IList<T>, IReadOnlyList<T> {}
class List<T> : IList<T>, IReadOnlyList<T>, IList {
  public T Find(Predicate<T> test);
  public List<T> FindAll(Predicate<T> test);
  public int FindIndex(Predicate<T> test);
  public int RemoveAll(Predicate<T> test);
  public void ForEach(Action<T> action);
  public void Sort(Comparison<T> order);
  public ReadOnlyCollection<T> AsReadOnly();
}
class Collection<T> : IList<T>, IReadOnlyList<T>, IList { public IList<T> Items; }
class ReadOnlyCollection<T> : IList<T>, IReadOnlyList<T>, IList {}
class ObservableCollection<T> : Collection<T>, INotifyCollectionChanged {}
class HashSet<T> : ISet<T>, IReadOnlyCollection<T> {}
class Stack<T> : IReadOnlyCollection<T>, ICollection { public T Pop(); public T Peek(); T __found(); }
class Queue<T> : IReadOnlyCollection<T>, ICollection { public T Dequeue(); public T Peek(); T __found(); }
class ConcurrentQueue<T> : IReadOnlyCollection<T>, ICollection { T __found(); }
struct ImmutableArray<T> : IList<T>, IReadOnlyList<T>, IList { public int Length; }
sealed class ImmutableList<T> : IList<T>, IReadOnlyList<T>, IList {}
struct Span<T> {
  public int Length;
  public T this[int index] { get; }
  public IEnumerator<T> GetEnumerator();
  public Span<T> Slice(params int[] range);
  public static implicit operator Span<T>(T[] elements);
}
struct ReadOnlySpan<T> {
  public int Length;
  public T this[int index] { get; }
  public IEnumerator<T> GetEnumerator();
  public ReadOnlySpan<T> Slice(params int[] range);
  public static implicit operator ReadOnlySpan<T>(T[] elements);
  public static implicit operator ReadOnlySpan<T>(Span<T> elements);
  public static implicit operator ReadOnlySpan<char>(string text);
}

struct KeyValuePair<K, V> { public K Key; public V Value; }
interface __Table<K, V> {
  V this[K key] { get; }
  ICollection<K> Keys { get; }
  ICollection<V> Values { get; }
  V GetValueOrDefault(K key);
  V __found();
}
interface IReadOnlyDictionary<K, V> : __Table<K, V>, IReadOnlyCollection<KeyValuePair<K, V>> {}
interface IDictionary<K, V> : __Table<K, V>, ICollection<KeyValuePair<K, V>> {}
class Dictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V>, IDictionary {}
class SortedDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V>, IDictionary {}
class ConcurrentDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V>, IDictionary {
  public V GetOrAdd(K key, Func<K, V> make);
  public V GetOrAdd(K key, V value);
}
