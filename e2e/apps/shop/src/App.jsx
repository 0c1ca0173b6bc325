import { useEffect, useState } from "react";
import { Cart } from "./Cart.jsx";

const products = [
  { name: "Stoneware mug", price: 18 },
  { name: "Linen apron", price: 42 },
  { name: "Oak board", price: 35 },
];

function Product({ name, price, onAdd }) {
  return (
    <article className="product">
      <h2>{name}</h2>
      <p className="price">${price}</p>
      <button type="button" onClick={onAdd}>
        Add {name}
      </button>
    </article>
  );
}

export function App() {
  const [path, setPath] = useState(location.pathname);
  const [items, setItems] = useState([]);
  useEffect(() => {
    const follow = () => setPath(location.pathname);
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  const go = (event) => {
    event.preventDefault();
    history.pushState(null, "", event.currentTarget.href);
    setPath(location.pathname);
  };
  return (
    <>
      <nav>
        <a href="/" onClick={go}>
          Products
        </a>
        <a href="/cart?step=2" onClick={go}>
          Cart ({items.length})
        </a>
      </nav>
      {path === "/cart" ? (
        <Cart items={items} />
      ) : (
        <main>
          <h1>Kitchen goods</h1>
          <p className="lead">Made slowly, to be used every day.</p>
          <div className="products">
            {products.map((product) => (
              <Product key={product.name} {...product} onAdd={() => setItems([...items, product])} />
            ))}
          </div>
        </main>
      )}
    </>
  );
}
