export class SignedIn {}
export class Owner {}
