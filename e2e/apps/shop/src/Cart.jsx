export function Cart({ items }) {
  const total = items.reduce((sum, item) => sum + item.price, 0);
  return (
    <main>
      <h1>Your cart</h1>
      <p>
        <span className="total">Total: ${total}</span>
      </p>
      <button type="button" data-testid="checkout">
        Check out
      </button>
    </main>
  );
}
