export interface Basket { lines: number[]; note?: 'gift' | "plain" }

export const count = async (basket: Basket): Promise<number> => basket.lines.length + .5;
