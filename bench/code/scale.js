scale.outputSchema = 'scaled:double';
// biome-ignore lint/correctness/noUnusedVariables: Pig finds a script's functions by their names
function scale(price, quantity) {
  return price * quantity + 1;
}
