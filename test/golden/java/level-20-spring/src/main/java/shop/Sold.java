package shop;

public class Sold {}
