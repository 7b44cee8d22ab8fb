export async function GET() {}

export async function POST() {}

function get() {}
