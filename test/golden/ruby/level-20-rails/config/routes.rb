Rails.application.routes.draw do
  root "books#index"
  resources :books, only: %i[show destroy] do
    post :lend, on: :member
  end
  namespace :admin do
    resources :books, only: :index
  end
end
