pub fn open() {
    super::open();
    super::super::open();
}
