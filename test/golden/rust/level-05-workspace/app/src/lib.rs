pub fn save() {
    shop_store::save();
    old::save();
}
