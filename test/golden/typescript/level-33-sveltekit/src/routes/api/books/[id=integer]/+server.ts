export function GET() {}

export const DELETE = () => {};
