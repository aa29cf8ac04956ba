scale.outputSchema = 'scaled:double';
function scale(price, quantity) {
  return price * quantity + 1;
}
