<?php
// The built-in types that hold values of others. Each has only the type of its values, not of its
// keys. `__element` is what a `foreach` gives.

/** @template T */
interface Traversable
{
    /** @return T */
    function __element();
}

/**
 * @template T
 * @extends Traversable<T>
 */
interface Iterator extends Traversable
{
    /** @return T */
    function current();
}

/**
 * @template T
 * @extends Traversable<T>
 */
interface IteratorAggregate extends Traversable {}

/** @template T */
interface ArrayAccess
{
    /** @return T */
    function offsetGet($offset);
}

/**
 * @template T
 * @implements Iterator<T>
 */
class Generator implements Iterator {}

/**
 * @template T
 * @implements Traversable<T>
 * @implements ArrayAccess<T>
 */
class __Array implements Traversable, ArrayAccess {}

/**
 * @template T
 * @extends __Array<T>
 */
class ArrayObject extends __Array {}

/**
 * @template T
 * @extends __Array<T>
 * @implements Iterator<T>
 */
class ArrayIterator extends __Array implements Iterator {}

/**
 * @template T
 * @param T[] $array
 * @return T
 */
function array_pop($array) {}

/**
 * @template T
 * @param T[] $array
 * @return T
 */
function array_shift($array) {}

/**
 * @template T
 * @param T[] $array
 * @return T
 */
function current($array) {}

/**
 * @template T
 * @param T[] $array
 * @return T
 */
function end($array) {}

/**
 * @template T
 * @param T[] $array
 * @return T
 */
function reset($array) {}

/**
 * @template T
 * @param T[] $array
 * @return T[]
 */
function array_filter($array, $callback) {}

/**
 * @template T
 * @param T[] $array
 * @return T[]
 */
function array_reverse($array) {}

/**
 * @template T
 * @param T[] $array
 * @return T[]
 */
function array_slice($array, $offset) {}

/**
 * @template T
 * @param T[] $array
 * @return T[]
 */
function array_values($array) {}

/**
 * @template T
 * @param Traversable<T> $iterator
 * @return T[]
 */
function iterator_to_array($iterator) {}
