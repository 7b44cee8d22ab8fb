import Foundation

public struct Coupon {
    public var expires: Date?=nil
    public func isOver(limit: Int) -> Bool { limit >= 30 }
}
#if DEBUG
func trace(_ coupon: Coupon) { print(coupon) }
#endif
extension Request {
    func redeem() { cancel(all: true, after: 6) }
}
