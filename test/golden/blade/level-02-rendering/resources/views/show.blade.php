<p>Not the cart.</p>
