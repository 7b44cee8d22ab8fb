export interface Basket {
  country: string;
  coupon?: string;
  lines: { isbn: string; priceCents: number; quantity: number }[];
}

export async function fetchQuote(basket: Basket): Promise<number> {
  const response = await fetch("/quote", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(basket),
  });
  return (await response.json()).totalCents;
}

export async function showTotal(basket: Basket, label: HTMLElement): Promise<void> {
  const cents = await fetchQuote(basket);
  label.textContent = `€${(cents / 100).toFixed(2)}`;
}
