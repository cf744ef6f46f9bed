let saving = 0;
addEventListener("beforeunload", (event) => saving > 0 && event.preventDefault());

/**
 * Makes a field save itself when it is changed, and returns the function that shows the stored value in it. That never
 * replaces what is being typed or saved. If a save fails, the stored value comes back, and the outcome element says so.
 */
export function savingField(field, outcome, save) {
  let stored = "";
  let typing = false;
  let pending = 0;
  const draw = () => {
    if (!typing && pending === 0 && field.value !== stored) {
      field.value = stored;
    }
  };
  field.oninput = () => (typing = true);
  field.onblur = () => (typing = false);
  field.onchange = async () => {
    const { value, validationMessage } = field;
    typing = false;
    pending++;
    saving++;
    try {
      if (validationMessage) {
        throw new Error(validationMessage);
      }
      outcome.textContent = "";
      await save(value);
    } catch (refusal) {
      outcome.textContent = `Not saved. ${refusal.message}`;
    }
    pending--;
    saving--;
    draw();
  };
  return (value) => {
    stored = String(value);
    draw();
  };
}
