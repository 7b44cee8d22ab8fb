import { Component } from "react";

export function format() {
  return "0";
}

const Label = ({ format }) => <label>{format()}</label>;

function label() {}

export default class Counter extends Component {
  increment = () => this.setState({});

  format() {}

  render() {
    return (
      <button type="button" onClick={this.increment}>
        <Label format={format} />
      </button>
    );
  }
}
