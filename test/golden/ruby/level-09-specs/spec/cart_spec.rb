require "cart"

class Cart
  def fill; end
end

RSpec.describe Cart do
  let(:basket) { Basket.new }

  it "is free when empty" do
    subject.total
    basket.total
  end

  context "when filled" do
    let(:basket) { described_class.new }

    it "has a total" do
      basket.fill
      basket.total
    end
  end
end
