export class Cat {
  readonly kind = "cat";
  feed() {}
}

export class Dog {
  readonly kind = "dog";
  feed() {}
}

export function isCat(pet: unknown): pet is Cat {
  return pet instanceof Cat;
}
