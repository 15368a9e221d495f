// Keeps where the user is in the page's address, so that it outlasts a reload and can be passed on.
// A browser may give a local file no storage, but every page has an address.

// Browsers refuse a page that changes its address very often.
const MILLISECONDS_BETWEEN_CHANGES = 350;

export class Address {
  #waiting = null;
  #isResting = false;

  read() {
    return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  }

  // Fields with no value are left out.
  write(fields) {
    this.#waiting = Object.entries(fields).filter(([, value]) => value);
    if (!this.#isResting) this.#flush();
  }

  #flush() {
    this.#isResting = this.#waiting !== null;
    if (!this.#isResting) return;
    history.replaceState(null, "", `#${new URLSearchParams(this.#waiting)}`);
    this.#waiting = null;
    setTimeout(() => this.#flush(), MILLISECONDS_BETWEEN_CHANGES);
  }
}
