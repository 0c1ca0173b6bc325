<h2>Price</h2>
<p class="price">$18</p>
