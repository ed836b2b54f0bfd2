customElements.define("leitai-replay", class extends HTMLElement {});
