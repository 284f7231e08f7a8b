// Plays a phone's page by its buttons alone, as someone who knows nothing would.
setInterval(() => {
  const offered = (selector) => [...document.querySelectorAll(`${selector}:not([aria-disabled])`)];
  const named = (label) => offered(".button-prompt").filter((each) => each.innerText.trim() === label);
  const sum = /Sum so far: (\d+) of (\d+)/.exec(document.body.innerText);
  const way = (numbers, total) => {
    if (total <= 0 || !numbers.length) return total ? undefined : [];
    const rest = way(numbers.slice(1), total - Number(numbers[0].innerText));
    return rest ? [numbers[0], ...rest] : way(numbers.slice(1), total);
  };
  const numbers = offered(".number-prompt");
  const wanted = (sum && way(numbers, Number(sum[2]))) ?? [];
  const [next] = [
    ...named("Take"),
    ...numbers.filter((each) => (each.ariaPressed === "true") !== wanted.includes(each)),
    ...named("DONE"),
    ...named("Bonus round"),
    ...offered(".box-prompt").filter((each) => each.dataset.detail),
    ...offered(".answer-prompt"),
    ...named("Roll"),
    ...offered(".buzzer-prompt:not([aria-pressed])"),
  ];
  // One tap for each change, so that a slow page does not undo its own choice.
  const seen = document.body.innerText + offered("[aria-pressed=true]").length;
  if (!next || (seen === window.lastSeen && Date.now() - window.lastTap < 2000)) return;
  Object.assign(window, { lastSeen: seen, lastTap: Date.now() });
  if (next.matches(".buzzer-prompt")) next.dispatchEvent(new PointerEvent("pointerdown"));
  else next.click();
}, 60);
