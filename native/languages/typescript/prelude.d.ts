// Just enough of the built-in types to follow a project's own types through them.
// A member that is missing here is still known to be a library's.

type Partial<T> = T;
type Required<T> = T;
type Readonly<T> = T;
type NonNullable<T> = T;
type Omit<T, K> = T;
type Pick<T, K> = T;
type Exclude<T, U> = T;
type NoInfer<T> = T;
type Record<K, V> = { [key: string]: V };
type Parameters<F> = any;
type Extract<T, U> = any;
type ReadonlyArray<T> = Array<T>;
type ArrayLike<T> = Array<T>;
type ReadonlySet<T> = Set<T>;
type ReadonlyMap<K, V> = Map<K, V>;
type PromiseLike<T> = Promise<T>;
type Iterator<T> = Iterable<T>;
type IterableIterator<T> = Iterable<T>;
type AsyncIterable<T> = Iterable<T>;
type AsyncIterableIterator<T> = Iterable<T>;
type Generator<T> = Iterable<T>;
type AsyncGenerator<T> = Iterable<T>;

interface __TypeGuard<T> {}

declare class Number {
  toString(): string;
}

declare class String {
  split(separator: any): string[];
}

declare class RegExp {
  test(text: string): boolean;
}

interface Iterable<T> {
  [Symbol.iterator](): Iterable<T>;
  __element(): T;
}

declare class Array<T> implements Iterable<T> {
  static from<T>(items: Iterable<T>): T[];
  static from<T, U>(items: Iterable<T>, convert: (item: T) => U): U[];
  [index: number]: T;
  at(index: number): T;
  pop(): T;
  shift(): T;
  slice(start?: number, end?: number): T[];
  splice(...changes: any[]): T[];
  concat(...more: any[]): T[];
  reverse(): T[];
  toReversed(): T[];
  sort(compare?: (a: T, b: T) => any): T[];
  toSorted(compare?: (a: T, b: T) => any): T[];
  filter(keep: (item: T) => any): T[];
  find(match: (item: T) => any): T;
  findLast(match: (item: T) => any): T;
  findIndex(match: (item: T) => any): number;
  some(match: (item: T) => any): boolean;
  every(match: (item: T) => any): boolean;
  forEach(visit: (item: T) => any): void;
  map<U>(convert: (item: T) => U): U[];
  flatMap<U>(convert: (item: T) => U | U[]): U[];
  reduce<U>(fold: (total: U, item: T) => any, initial: U): U;
  reduce(fold: (total: T, item: T) => any): T;
  values(): Iterable<T>;
  entries(): Iterable<[number, T]>;
}

declare class Set<T> implements Iterable<T> {
  constructor(items?: Iterable<T>);
  forEach(visit: (item: T) => any): void;
  values(): Iterable<T>;
}

declare class Map<K, V> implements Iterable<[K, V]> {
  constructor(entries?: Iterable<[K, V]>);
  get(key: K): V;
  forEach(visit: (value: V, key: K) => any): void;
  keys(): Iterable<K>;
  values(): Iterable<V>;
  entries(): Iterable<[K, V]>;
}

declare class WeakMap<K, V> {
  get(key: K): V;
}

declare class Promise<T> {
  static resolve<T>(value: T | Promise<T>): Promise<T>;
  static all<A, B, C, D>(values: [A | Promise<A>, B | Promise<B>, C | Promise<C>, D | Promise<D>]): Promise<[A, B, C, D]>;
  static all<T>(values: Iterable<T | Promise<T>>): Promise<T[]>;
  then<U>(next: (value: T) => U | Promise<U>, fail?: any): Promise<U>;
  catch(fail: any): Promise<T>;
  finally(end: any): Promise<T>;
}

declare class Object {
  static assign<T, U>(target: T, source: U, ...more: any[]): T & U;
  static create<T>(prototype: T): T;
  static freeze<T>(value: T): T;
  static values<V>(record: Record<string, V>): V[];
  static entries<V>(record: Record<string, V>): [string, V][];
}

// In frameworks/, a library's names follow its own, with an underscore for each character that a name cannot have.
