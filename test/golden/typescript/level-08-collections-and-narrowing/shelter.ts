import { Cat, Dog, isCat } from "./pets";

export function collections(cats: readonly Cat[], pens: Record<string, Dog>, pair: [Cat, Dog]) {
  cats[0].feed();
  cats.find((cat) => cat.feed())?.feed();
  cats.map(() => new Dog()).forEach((dog) => dog.feed());
  for (const dog of Object.values(pens)) dog.feed();
  const [, second] = pair;
  second.feed();
  const rivals = new Map<Cat, Dog>();
  rivals.get(pair[0])!.feed();
  for (const [cat, dog] of rivals) {
    cat.feed();
    dog.feed();
  }
  [...new Set(cats)][0].feed();
}

export async function awaited(cat: Promise<Cat>, dog: Promise<Dog>) {
  await cat.then((pet) => pet.feed());
  const [, second] = await Promise.all([cat, dog]);
  second.feed();
}

export function byClass(pet: Cat | Dog) {
  if (pet instanceof Cat) pet.feed();
  else pet.feed();
}

export function byGuard(pet: unknown, other: unknown) {
  if (!isCat(pet)) return;
  pet.feed();
  (other as Dog).feed();
}

export function byTag(pet: Cat | Dog) {
  switch (pet.kind) {
    case "cat":
      return pet.feed();
    case "dog":
      return pet.feed();
  }
}
