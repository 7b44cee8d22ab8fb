class Courier
  def zones(country)
    %w[north south].map do |zone| { :name => "#{country}-#{zone}" } end
  end
end
